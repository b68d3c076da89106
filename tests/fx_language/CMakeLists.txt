tercet_test(fx_language
  SOURCES cache_test.cpp drawn_pass_test.cpp drawn_value_test.cpp effect_canvas.cpp file_test.cpp mistake_test.cpp
          preprocessor_test.cpp
  LIBRARIES tercet_platform tercet_gpu tercet_effects)
target_compile_definitions(fx_language_test PRIVATE TERCET_FX_SEEDS="${PROJECT_SOURCE_DIR}/fuzz/seeds/fx")
