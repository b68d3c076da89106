# What a game's CMakeLists.txt may call, whether the engine is installed or fetched. docs/shipping.md describes both.

# tercet_link_assets(program folder): the program finds `folder` as "assets" beside itself. It is a link, so that an
# edited file needs no build and a deleted one is gone.
function(tercet_link_assets program folder)
  cmake_path(ABSOLUTE_PATH folder NORMALIZE)
  if(NOT IS_DIRECTORY "${folder}")
    message(FATAL_ERROR "tercet_link_assets: there is no folder ${folder}")
  endif()
  add_custom_command(TARGET ${program} POST_BUILD VERBATIM
    COMMAND ${CMAKE_COMMAND} "-DFOLDER=${folder}" "-DLINK=$<TARGET_FILE_DIR:${program}>/assets"
            -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/TercetLinkAssets.cmake")
endfunction()

# tercet_ship(program): the program and its converted assets are what `cmake --install` installs, and what the target
# `package` puts in a .deb. CPACK_* variables that are set beforehand are kept.
function(tercet_ship program)
  if(NOT CPACK_PACKAGE_NAME)
    # Debian allows lower-case letters, digits and a few signs, and asks for at least two.
    string(TOLOWER "${PROJECT_NAME}" CPACK_PACKAGE_NAME)
    string(REGEX REPLACE "[^a-z0-9]+" "-" CPACK_PACKAGE_NAME "${CPACK_PACKAGE_NAME}")
    string(REGEX REPLACE "^-|-$" "" CPACK_PACKAGE_NAME "${CPACK_PACKAGE_NAME}")
    string(REGEX REPLACE "^(.)$" "\\1-game" CPACK_PACKAGE_NAME "${CPACK_PACKAGE_NAME}")
  endif()

  # A fetched engine builds its command only for a target that asks.
  add_custom_target(${program}_shipping ALL)
  add_dependencies(${program}_shipping Tercet::Command)
  install(CODE "
    include([==[${CMAKE_CURRENT_FUNCTION_LIST_DIR}/TercetInstallGame.cmake]==])
    tercet_install_game([==[$<TARGET_FILE:Tercet::Command>]==] [==[$<TARGET_FILE:${program}>]==] ${CPACK_PACKAGE_NAME})")

  set(defaults
    CPACK_GENERATOR DEB
    CPACK_PACKAGE_DESCRIPTION_SUMMARY "A game made with Tercet"
    CPACK_PACKAGE_CONTACT "The makers of ${CPACK_PACKAGE_NAME}"
    CPACK_DEBIAN_PACKAGE_SECTION games)
  if(PROJECT_DESCRIPTION AND NOT CPACK_PACKAGE_DESCRIPTION_SUMMARY)
    set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "${PROJECT_DESCRIPTION}")
  endif()
  while(defaults)
    list(POP_FRONT defaults name value)
    if(NOT DEFINED ${name})
      set(${name} "${value}")
    endif()
  endwhile()
  tercet_include_cpack()
endfunction()

# What the packages of the engine and of a game have in common.
macro(tercet_include_cpack)
  if(NOT DEFINED CPACK_STRIP_FILES)
    set(CPACK_STRIP_FILES ON)
  endif()
  set(CPACK_VERBATIM_VARIABLES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # The driver is opened at run time, so dpkg-shlibdeps cannot see it.
  list(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS libegl1 libgl1)
  list(JOIN CPACK_DEBIAN_PACKAGE_DEPENDS ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
  include(CPack)
endmacro()
