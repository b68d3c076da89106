tercet_test(assets SOURCES loading_test.cpp meshes_test.cpp LIBRARIES Tercet::Tercet)
