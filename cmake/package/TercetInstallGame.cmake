# Runs during `cmake --install`. The program stays beside its assets, in lib/PACKAGE, and bin/PACKAGE is a link to it.
function(tercet_install_game tercet program package)
  get_filename_component(prefix "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/" ABSOLUTE)
  get_filename_component(name "${program}" NAME)
  set(flags --system-libraries)
  if(NOT WIN32)
    list(APPEND flags --name ${package})  # CPack loses a program whose name is not ASCII
  endif()
  if(CMAKE_INSTALL_DO_STRIP)
    list(APPEND flags --strip)
  endif()
  execute_process(COMMAND "${tercet}" pack "${program}" "${prefix}/lib/${package}" ${flags} COMMAND_ERROR_IS_FATAL ANY)
  if(WIN32)
    return()
  endif()

  file(MAKE_DIRECTORY "${prefix}/bin")
  if(EXISTS "${prefix}/bin/${package}" AND NOT IS_SYMLINK "${prefix}/bin/${package}")
    message(FATAL_ERROR "${prefix}/bin/${package} is another program. Set CPACK_PACKAGE_NAME to a name that is free.")
  endif()
  file(CREATE_LINK "../lib/${package}/${package}" "${prefix}/bin/${package}" SYMBOLIC)
  file(WRITE "${prefix}/share/applications/${package}.desktop"
       "[Desktop Entry]\nType=Application\nName=${name}\nExec=${package}\nCategories=Game;\n")
endfunction()
