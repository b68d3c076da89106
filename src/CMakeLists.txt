# In order of use: a module comes after those it uses.
foreach(module core assets import)
  add_subdirectory(${module})
endforeach()
