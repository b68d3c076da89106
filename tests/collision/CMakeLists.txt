tercet_test(collision SOURCES contact_test.cpp query_test.cpp shape_test.cpp LIBRARIES Tercet::Tercet)
