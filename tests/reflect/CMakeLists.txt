tercet_test(reflect SOURCES classes_test.cpp connections_test.cpp queue_test.cpp LIBRARIES Tercet::Tercet)
