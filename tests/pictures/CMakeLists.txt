tercet_test(pictures SOURCES atmosphere_test.cpp effect_test.cpp material_test.cpp radiance_test.cpp scene_test.cpp surface_test.cpp LIBRARIES Tercet::Tercet)

if(TERCET_BUILD_PROGRAMS)
  target_sources(pictures_test PRIVATE showcase_test.cpp ../programs/process.cpp)
  target_compile_definitions(pictures_test PRIVATE TERCET_PROGRAMS="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
  add_dependencies(pictures_test tercet materials)
endif()
