tercet_test(entities SOURCES camera_rigs_test.cpp LIBRARIES Tercet::Tercet)
