tercet_test(tweens
  SOURCES allocation_test.cpp saved_test.cpp timers_test.cpp tweens_test.cpp ../support/allocations.cpp
  LIBRARIES Tercet::Tercet)
