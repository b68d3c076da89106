tercet_test(pictures SOURCES effect_test.cpp scene_test.cpp surface_test.cpp LIBRARIES Tercet::Tercet)
