tercet_test(physics
  SOURCES bodies_test.cpp
  LIBRARIES Tercet::Tercet)
