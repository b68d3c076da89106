tercet_module(platform
  SOURCES display.cpp headless_context.cpp program_folder.cpp sdl_pads.cpp sdl_window.cpp typed_text.cpp user_folder.cpp
  USES frame gpu
  LIBRARIES PkgConfig::EPOXY SDL2::SDL2)

# Objects of their own, so that the linker leaves them out of a program that brings its own versions, as Wine's do.
set_source_files_properties(no_direct3d.cpp program_folder.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(NOT WIN32)
  target_sources(tercet_platform PRIVATE no_direct3d.cpp)
endif()
