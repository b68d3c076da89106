# Appends an initialiser of EmbeddedFile to the variable.
function(tercet_embed_text variable name file)
  set(text "")
  if(EXISTS ${file})
    file(READ ${file} text)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  endif()
  set(${variable} "${${variable}}      {\"${name}\", R\"embedded(${text})embedded\"},\n" PARENT_SCOPE)
endfunction()

set(template "")
set(folder ${CMAKE_CURRENT_SOURCE_DIR}/../new_game)
foreach(name game.cpp game.h game_test.cpp main.cpp assets/level.json)
  tercet_embed_text(template ${name} ${folder}/${name})
endforeach()
foreach(name CMakeLists.txt README.md .gitignore)
  tercet_embed_text(template ${name} ${folder}/${name}.in)
endforeach()

set(notices "")
tercet_embed_text(notices tercet ${PROJECT_SOURCE_DIR}/LICENSE)
foreach(package IN LISTS TERCET_EMBEDDED_PACKAGES)
  tercet_embed_text(notices ${package} /usr/share/doc/${package}/copyright)
endforeach()

set(package "")
if(TERCET_INSTALL)
  set(package ${CMAKE_INSTALL_FULL_LIBDIR}/cmake/Tercet)
  cmake_path(RELATIVE_PATH package BASE_DIRECTORY ${CMAKE_INSTALL_FULL_BINDIR})
endif()
configure_file(embedded_files.cpp.in embedded_files.cpp @ONLY)

target_sources(tercet PRIVATE
  game_names.cpp new_game.cpp pack.cpp pack_assets.cpp pack_libraries.cpp pack_notices.cpp staged_folder.cpp
  tool_output.cpp ${CMAKE_CURRENT_BINARY_DIR}/embedded_files.cpp)
