tercet_test(strength
  SOURCES callbacks.cpp deep_tree_test.cpp exceptions_test.cpp far_test.cpp full_disk_test.cpp loops_test.cpp
          odd_numbers_test.cpp physics_havoc_test.cpp small_assets.cpp wide_tree_test.cpp
  LIBRARIES Tercet::Tercet)

# A sanitizer gets smaller trees: the full ones would take it minutes.
string(COMPARE NOTEQUAL "${TERCET_SANITIZE}" "" sanitized)
target_compile_definitions(strength_test PRIVATE TERCET_SANITIZED=${sanitized})

if(TERCET_DEBUGGER)
  target_sources(strength_test PRIVATE debugger_test.cpp)
  target_link_libraries(strength_test PRIVATE tercet_debugger)
endif()

if(TERCET_BUILD_PROGRAMS)
  target_sources(strength_test PRIVATE programs_test.cpp ../programs/process.cpp)
  target_compile_definitions(strength_test PRIVATE TERCET_PROGRAMS="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
  add_dependencies(strength_test tercet extrapolation)
endif()
