tercet_test(hud
  SOURCES atlas_test.cpp debugger_test.cpp files_test.cpp level_test.cpp menu_test.cpp placing_test.cpp shapes_test.cpp
          text_test.cpp world_test.cpp
  LIBRARIES Tercet::Tercet)

# A font with glyphs that the built-in one lacks, and the other way round. Tests that need it skip without.
find_file(TERCET_OTHER_FONT fontawesome-webfont.ttf PATHS /usr/share/fonts/truetype/font-awesome NO_CMAKE_FIND_ROOT_PATH)
target_compile_definitions(hud_test PRIVATE TERCET_OTHER_FONT="${TERCET_OTHER_FONT}")
