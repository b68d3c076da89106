tercet_module(platform
  SOURCES display.cpp headless_context.cpp sdl_window.cpp
  USES frame gpu
  LIBRARIES PkgConfig::EPOXY SDL2::SDL2)

# An object of its own, so that the linker leaves it out of a program that brings the real functions, as Wine's do.
if(NOT WIN32)
  target_sources(tercet_platform PRIVATE no_direct3d.cpp)
  set_source_files_properties(no_direct3d.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()
