tercet_test(pictures SOURCES atmosphere_test.cpp effect_test.cpp material_test.cpp radiance_test.cpp scene_test.cpp surface_test.cpp LIBRARIES Tercet::Tercet)
