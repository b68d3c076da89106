if(NOT TERCET_DEBUGGER)
  add_library(tercet_debugger STATIC no_debugger.cpp)
  target_include_directories(tercet_debugger PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(tercet_debugger PUBLIC tercet_edits)
  tercet_compile_options(tercet_debugger)
  get_target_property(allowed tercet_edits TERCET_MAY_INCLUDE)
  set_target_properties(tercet_debugger PROPERTIES TERCET_MAY_INCLUDE "debugger;${allowed}")
  return()
endif()

# Without these fonts the debugger uses ImGui's own, and letters for icons.
set(folders /usr/share/fonts/truetype/roboto/unhinted/RobotoTTF /usr/share/fonts/truetype/font-awesome)
find_file(TERCET_TEXT_FONT Roboto-Regular.ttf PATHS ${folders} NO_CMAKE_FIND_ROOT_PATH)
find_file(TERCET_STRONG_FONT Roboto-Medium.ttf PATHS ${folders} NO_CMAKE_FIND_ROOT_PATH)
find_file(TERCET_ICON_FONT fontawesome-webfont.ttf PATHS ${folders} NO_CMAKE_FIND_ROOT_PATH)
set(fonts ${CMAKE_CURRENT_BINARY_DIR}/embedded_fonts.cpp)
add_custom_command(OUTPUT ${fonts} DEPENDS embed_fonts.cmake VERBATIM
  COMMAND ${CMAKE_COMMAND} -DOUT=${fonts} -DText=${TERCET_TEXT_FONT} -DStrong=${TERCET_STRONG_FONT}
          -DIcon=${TERCET_ICON_FONT} -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_fonts.cmake)
set_source_files_properties(${fonts} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

tercet_module(debugger
  SOURCES asset_files.cpp context.cpp debugger.cpp panels.cpp scene_view.cpp selection.cpp theme.cpp timeline_panel.cpp
          widgets.cpp ${fonts}
  USES replay
  LIBRARIES imgui::imgui)
