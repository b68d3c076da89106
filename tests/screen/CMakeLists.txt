tercet_test(screen SOURCES screen_test.cpp script_test.cpp LIBRARIES Tercet::Tercet)

if(TERCET_BUILD_PROGRAMS)
  target_sources(screen_test PRIVATE programs_test.cpp ../programs/process.cpp)
  target_compile_definitions(screen_test PRIVATE TERCET_PROGRAMS="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
  add_dependencies(screen_test effects tercet)
endif()
