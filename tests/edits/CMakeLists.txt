tercet_test(edits
  SOURCES bytes_test.cpp commands_test.cpp delivery_log_test.cpp history_test.cpp looks_test.cpp
  LIBRARIES Tercet::Tercet tercet_edits)
