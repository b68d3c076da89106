tercet_module(frame SOURCES mailbox.cpp packet.cpp packet_merger.cpp USES assets spatial)
