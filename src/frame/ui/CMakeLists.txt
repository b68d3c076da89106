target_sources(tercet_frame PRIVATE ui_mailbox.cpp)
