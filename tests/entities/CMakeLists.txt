tercet_test(entities SOURCES camera_rigs_test.cpp logic_test.cpp shaped_test.cpp LIBRARIES Tercet::Tercet)
