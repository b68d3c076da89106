# What `cmake --install` installs, and the .deb that CPack makes of it.
include(CMakePackageConfigHelpers)

# Follows the links from a target. It adds the project's own targets to `exported`, and the others to `needed`.
function(tercet_gather_links target)
  list(APPEND exported ${target})
  get_property(links TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES)
  foreach(library IN LISTS TERCET_HEADER_LIBRARIES)
    list(REMOVE_ITEM links "$<LINK_ONLY:${library}>")
  endforeach()
  set_property(TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES "${links}")

  list(FILTER links EXCLUDE REGEX "^::@")  # CMake's marks around what another folder has added
  list(TRANSFORM links REPLACE "^\\$<LINK_ONLY:(.*)>$" "\\1")
  foreach(link IN LISTS links)
    if(TARGET ${link})
      get_property(name TARGET ${link} PROPERTY NAME)
      get_property(imported TARGET ${link} PROPERTY IMPORTED)
      if(imported)
        list(APPEND needed ${link})
      elseif(NOT name IN_LIST exported)
        tercet_gather_links(${name})
      endif()
    endif()
  endforeach()
  list(REMOVE_DUPLICATES needed)
  return(PROPAGATE exported needed)
endfunction()

set(exported "")
set(needed "")
tercet_gather_links(tercet_engine)
tercet_gather_links(tercet_runtime)
list(JOIN needed " " needed)

if(MSVC)
  get_property(manifest TARGET tercet_platform PROPERTY INTERFACE_SOURCES)
  install(FILES ${manifest} DESTINATION ${TERCET_PACKAGE_DIR})
  set_property(TARGET tercet_platform PROPERTY INTERFACE_SOURCES
    $<BUILD_INTERFACE:${manifest}> $<INSTALL_INTERFACE:${TERCET_PACKAGE_DIR}/utf8.manifest>)
endif()

install(TARGETS ${exported} tercet EXPORT Tercet
  ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/tercet INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT Tercet NAMESPACE Tercet:: FILE TercetTargets.cmake DESTINATION ${TERCET_PACKAGE_DIR})
install(DIRECTORY include/tercet TYPE INCLUDE)

configure_file(cmake/package/TercetConfig.cmake.in package_files/TercetConfig.cmake @ONLY)
write_basic_package_version_file(package_files/TercetConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(DIRECTORY cmake/package/ ${PROJECT_BINARY_DIR}/package_files/ DESTINATION ${TERCET_PACKAGE_DIR}
  FILES_MATCHING PATTERN *.cmake)

# Laid out as in the source, so that the manual's links hold.
set(manual ${CMAKE_INSTALL_DATAROOTDIR}/doc/tercet)
install(FILES README.md LICENSE DESTINATION ${manual})
install(FILES LICENSE DESTINATION ${manual} RENAME copyright)
install(DIRECTORY docs examples DESTINATION ${manual} PATTERN CMakeLists.txt EXCLUDE)
install(DIRECTORY exporters DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/tercet PATTERN __pycache__ EXCLUDE)

if(PROJECT_IS_TOP_LEVEL AND NOT WIN32)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_NAME tercet)
  set(CPACK_PACKAGE_CONTACT "The Tercet contributors" CACHE STRING "The Maintainer field of the .deb")
  set(CPACK_PACKAGE_DESCRIPTION "The libraries, headers, CMake package, tercet command, exporters and manual.")
  set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
  # What it takes to build and pack a game. The engine's libraries are static, so a game links all that they use.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "cmake (>= 3.25)" "g++ (>= 4:12) | c++-compiler" "make | ninja-build" pkg-config patchelf
    glslang-dev glslang-tools libbullet-dev libepoxy-dev libfmt-dev libfreetype-dev libglm-dev libharfbuzz-dev libhwy-dev
    libimgui-dev libmeshoptimizer-dev libopenal-dev libsdl2-dev libsndfile1-dev libspirv-cross-c-shared-dev libsquish-dev
    libstb-dev libtbb-dev libtinygltf-dev libtinyobjloader-dev libxxhash-dev libzstd-dev spirv-tools zlib1g-dev)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "dpkg-dev, file, git")
  set(CPACK_SOURCE_IGNORE_FILES "/\\.git/" "^${PROJECT_SOURCE_DIR}/build[^/]*/")
  tercet_include_cpack()
endif()
