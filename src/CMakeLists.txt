# In order of use: a module comes after those it uses.
foreach(module core spatial effects assets import)
  add_subdirectory(${module})
endforeach()
