tercet_test(world SOURCES determinism_test.cpp messages_test.cpp tick_test.cpp LIBRARIES Tercet::Tercet)
