target_sources(tercet_frame PRIVATE report_mailbox.cpp)
