tercet_test(threads
  SOURCES assets_test.cpp display_clock_test.cpp havoc_test.cpp loops_test.cpp time_test.cpp
          havoc/havoc.cpp havoc/meddling.cpp havoc/wardrobe.cpp
          ../strength/callbacks.cpp ../strength/small_assets.cpp ../render/recorded_engine.cpp
  LIBRARIES Tercet::Tercet)
