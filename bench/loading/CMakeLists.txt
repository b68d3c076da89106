# Assimp is the yardstick here, and is used nowhere else.
pkg_check_modules(ASSIMP QUIET IMPORTED_TARGET assimp)
if(NOT ASSIMP_FOUND)
  return()
endif()

add_executable(bench_loading fbx_terminators.cpp loading.cpp)
tercet_compile_options(bench_loading)
target_include_directories(bench_loading PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(bench_loading PRIVATE tercet_import PkgConfig::ASSIMP CLI11::CLI11 fmt::fmt)
