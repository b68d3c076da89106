# Every library comes from the system; ./dev lists the Debian packages.
set(TERCET_NEED REQUIRED)
include(${CMAKE_CURRENT_LIST_DIR}/package/TercetLibraries.cmake)

# Headers alone, which a game that uses the installed engine does not need.
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
set(TERCET_HEADER_LIBRARIES CLI11::CLI11 nlohmann_json::nlohmann_json)
find_path(SIMDE_INCLUDE_DIR simde/x86/sse2.h REQUIRED)
find_path(SQUISH_INCLUDE_DIR squish.h REQUIRED)

if(VCPKG_TOOLCHAIN)
  include(${CMAKE_CURRENT_LIST_DIR}/HeaderLibraries.cmake)
endif()

# The Debian packages whose code or fonts end up inside a program, and whose notices must therefore go with it.
set(TERCET_EMBEDDED_PACKAGES
  fonts-font-awesome fonts-roboto-unhinted glslang-dev libcli11-dev libglm-dev libhwy-dev libimgui-dev libsimde-dev
  libspirv-cross-c-shared-dev libstb-dev libtbb-dev nlohmann-json3-dev spirv-tools)
