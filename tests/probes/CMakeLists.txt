tercet_test(probes SOURCES overlay_test.cpp LIBRARIES Tercet::Tercet)
