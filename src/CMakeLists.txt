# In order of use: a module comes after those it uses.
foreach(module core spatial effects assets import frame scene world gpu render)
  add_subdirectory(${module})
endforeach()
