find_file(TERCET_HUD_FONT Roboto-Medium.ttf PATHS /usr/share/fonts/truetype/roboto/unhinted/RobotoTTF
  NO_CMAKE_FIND_ROOT_PATH DOC "The font that the HUD embeds")
set(body "return {};")
if(TERCET_HUD_FONT)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${TERCET_HUD_FONT})
  file(READ ${TERCET_HUD_FONT} bytes HEX)
  # Words of eight bytes compile several times faster than single ones.
  file(SIZE ${TERCET_HUD_FONT} size)
  math(EXPR padding "(8 - ${size} % 8) % 8")
  string(REPEAT 00 ${padding} zeros)
  string(REGEX REPLACE "(..)(..)(..)(..)(..)(..)(..)(..)" "0x\\8\\7\\6\\5\\4\\3\\2\\1,\n" words "${bytes}${zeros}")
  set(body "static constexpr std::uint64_t kWords[] = {\n${words}};\n  return std::as_bytes(std::span(kWords)).first(${size});")
else()
  message(WARNING "Roboto-Medium.ttf was not found, so the HUD has no built-in font. Set TERCET_HUD_FONT to a .ttf file.")
endif()
configure_file(built_in_font.cpp.in built_in_font.cpp @ONLY)
set(font ${CMAKE_CURRENT_BINARY_DIR}/built_in_font.cpp)
set_source_files_properties(${font} TARGET_DIRECTORY tercet_render PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

target_sources(tercet_render PRIVATE
  ${font} font_face.cpp glyph_atlas.cpp hud_canvas.cpp hud_layer.cpp hud_painter.cpp hud_tree.cpp
  pin_finder.cpp quad_maker.cpp typesetter.cpp)
target_link_libraries(tercet_render PRIVATE Freetype::Freetype PkgConfig::HARFBUZZ PkgConfig::STB)
