tercet_windows_sources(platform
  direct3d_display.cpp win32_input.cpp win32_keys.cpp win32_text.cpp win32_window.cpp wine_adapter.cpp
  xinput_pads.cpp)
if(WIN32)
  target_link_libraries(tercet_platform PRIVATE gdi32 user32)
endif()
if(MSVC)
  target_sources(tercet_platform INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/utf8.manifest)
endif()
