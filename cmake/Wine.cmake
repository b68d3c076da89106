# Direct3D on Linux. A program's own objects and libraries are linked again, with the Windows-only sources, into a
# shared object that Wine runs (Winelib). scripts/wine.sh sets Wine up; ./dev d3d11 does the rest.

set(TERCET_WINE "" CACHE PATH "The folder that scripts/wine.sh has set up, for the targets named *_wine")

# tercet_windows_sources(module sources...): the module's on Windows, and otherwise only Wine's.
function(tercet_windows_sources module)
  if(WIN32)
    target_sources(tercet_${module} PRIVATE ${ARGN})
  elseif(TARGET wine_layer)
    target_sources(wine_layer PRIVATE ${ARGN})
  endif()
endfunction()

if(WIN32)
  add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN _WIN32_WINNT=0x0A00 $<$<CXX_COMPILER_ID:MSVC>:_CRT_SECURE_NO_WARNINGS>)
  add_compile_options("$<$<CXX_COMPILER_ID:MSVC>:/utf-8;/bigobj;/Zc:preprocessor>")
endif()
if(WIN32 OR NOT EXISTS "${TERCET_WINE}/ready")
  return()
endif()

find_package(spirv_cross_hlsl REQUIRED)

# Without _WIN32, so that every other library's headers mean what they do in the rest of the program.
add_library(wine_headers INTERFACE)
target_include_directories(wine_headers SYSTEM INTERFACE ${TERCET_WINE}/usr/include/wine/wine/windows)
target_compile_definitions(wine_headers INTERFACE NOMINMAX WIN32_LEAN_AND_MEAN)

set(wine_sources ${PROJECT_SOURCE_DIR}/src/platform/wine)
add_library(wine_layer OBJECT EXCLUDE_FROM_ALL ${wine_sources}/window_manager.cpp ${wine_sources}/wine_program.cpp)
set_source_files_properties(${wine_sources}/window_manager.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)  # Xlib's macros
target_include_directories(wine_layer PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
target_include_directories(wine_layer SYSTEM PRIVATE ${SIMDE_INCLUDE_DIR})
target_link_libraries(wine_layer PRIVATE wine_headers glm::glm fmt::fmt spirv-cross-hlsl)
target_compile_options(wine_layer PRIVATE -Wall -Wextra -Wconversion -O1)

# tercet_wine_program(target folder [more object libraries]): the target ${target}_wine, which makes ${folder}/${target}.exe.so.
function(tercet_wine_program target folder)
  set(imports d3d11 dxguid uuid gdi32 shcore user32 kernel32)
  set(compiler ${TERCET_WINE}/usr/lib/x86_64-linux-gnu/libvkd3d-utils.so.1)  # a newer D3DCompile than Wine's
  if(NOT EXISTS ${compiler})
    set(compiler "")
    list(PREPEND imports d3dcompiler)
  endif()
  list(TRANSFORM imports REPLACE ".+" ${TERCET_WINE}/usr/lib/x86_64-linux-gnu/wine/x86_64-unix/lib\\0.a)

  # What a Windows program has in its header: the entry point, and a table of the functions that it imports.
  set(header ${CMAKE_CURRENT_BINARY_DIR}/${target}_wine_header.o)
  set(parts wine_layer ${target} ${ARGN})
  list(TRANSFORM parts REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
  add_custom_command(OUTPUT ${header} DEPENDS ${objects} ${parts} COMMAND_EXPAND_LISTS VERBATIM
    COMMAND ${TERCET_WINE}/usr/lib/wine/winebuild --cc-cmd=gcc --ld-cmd=ld -fPIC --exe --subsystem console
            --entry startUnderWine -F ${target}.exe -E ${PROJECT_SOURCE_DIR}/src/platform/wine/program.def -o ${header}
            -- ${objects} ${imports})

  add_library(${target}_wine MODULE EXCLUDE_FROM_ALL ${header} ${objects})
  get_target_property(libraries ${target} LINK_LIBRARIES)
  target_link_libraries(${target}_wine PRIVATE ${libraries} tercet_platform spirv-cross-hlsl spirv-cross-glsl ${imports}
                        ${compiler} X11 ${CMAKE_DL_LIBS})
  target_link_options(${target}_wine PRIVATE LINKER:-Bsymbolic LINKER:-z,defs LINKER:--undefined=main)
  set_target_properties(${target}_wine PROPERTIES
    OUTPUT_NAME ${target} PREFIX "" SUFFIX .exe.so LIBRARY_OUTPUT_DIRECTORY ${folder} LINKER_LANGUAGE CXX)
endfunction()

function(tercet_add_wine_programs)
  foreach(target IN ITEMS tercet tank_frenzy bench_tercet)
    if(TARGET ${target})
      tercet_wine_program(${target} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
    endif()
  endforeach()
endfunction()
cmake_language(DEFER CALL tercet_add_wine_programs)
