tercet_test(effects
  SOURCES ../animation/models.cpp bones_test.cpp built_in_test.cpp files_test.cpp matrices_test.cpp names_test.cpp
          parameters_test.cpp passes_test.cpp semantics_test.cpp
  LIBRARIES Tercet::Tercet)
target_compile_definitions(effects_test PRIVATE TERCET_SHADERS="${PROJECT_SOURCE_DIR}/src/effects/shaders")
