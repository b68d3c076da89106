tercet_test(lights
  SOURCES clusters_test.cpp extending_test.cpp kinds_test.cpp shadows_test.cpp
  LIBRARIES Tercet::Tercet)
target_include_directories(lights_test PRIVATE ${PROJECT_SOURCE_DIR}/examples)

if(TERCET_BUILD_PROGRAMS)
  target_sources(lights_test PRIVATE examples_test.cpp ../programs/process.cpp)
  target_compile_definitions(lights_test PRIVATE TERCET_PROGRAMS="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
  add_dependencies(lights_test lights custom_light)
endif()
