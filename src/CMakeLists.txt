# A module comes after those it uses.
foreach(module core spatial effects assets import frame scene physics reflect world levels entities gpu render platform app)
  add_subdirectory(${module})
endforeach()

add_library(tercet_engine INTERFACE)
target_link_libraries(tercet_engine INTERFACE tercet_app)
add_library(Tercet::Tercet ALIAS tercet_engine)
