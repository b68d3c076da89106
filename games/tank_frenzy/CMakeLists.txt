tercet_program(tank_frenzy drivers.cpp field.cpp main.cpp shell.cpp tank.cpp)

# The models go where the program looks for them, whatever the working folder.
file(GLOB models CONFIGURE_DEPENDS assets/*.glb)
foreach(model IN LISTS models)
  cmake_path(GET model FILENAME name)
  configure_file(${model} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/assets/tank_frenzy/${name} COPYONLY)
endforeach()
