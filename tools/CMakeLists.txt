tercet_program(tercet
  check.cpp convert.cpp convert_file.cpp info.cpp input_files.cpp main.cpp obj_export.cpp render.cpp run.cpp
  showcase.cpp showcase_effect.cpp view.cpp)
target_include_directories(tercet PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(tercet PRIVATE tercet_import CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
target_compile_definitions(tercet PRIVATE TERCET_VERSION="${PROJECT_VERSION}")
target_include_directories(tercet PRIVATE .)
add_subdirectory(ship)

# In a game's project, it is built only for a target that asks for it.
set_target_properties(tercet PROPERTIES EXPORT_NAME Command)
add_executable(Tercet::Command ALIAS tercet)
if(NOT TERCET_BUILD_PROGRAMS AND NOT TERCET_INSTALL)
  set_target_properties(tercet PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
