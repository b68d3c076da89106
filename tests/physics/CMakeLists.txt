tercet_test(physics
  SOURCES bodies_test.cpp character_test.cpp contacts_test.cpp drawing_test.cpp joints_test.cpp sleep_test.cpp
          ../render/recorded_engine.cpp
  LIBRARIES Tercet::Tercet)
