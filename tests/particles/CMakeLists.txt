tercet_test(particles SOURCES cloud_test.cpp cost_test.cpp drawing_test.cpp emitter_test.cpp LIBRARIES Tercet::Tercet)
