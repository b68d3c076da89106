tercet_program(effects main.cpp)

# The files go where the program looks for them, whatever the working folder.
file(GLOB files CONFIGURE_DEPENDS *.fx *.fxh)
foreach(file IN LISTS files)
  cmake_path(GET file FILENAME name)
  configure_file(${file} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/assets/effects/${name} COPYONLY)
endforeach()
