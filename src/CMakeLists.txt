# A module comes after those it uses.
foreach(module core spatial effects assets import frame scene physics reflect world levels edits replay debugger entities gpu render platform audio app)
  add_subdirectory(${module})
endforeach()

# The two targets that a game chooses between. They differ in one function, which names the importers or does not.
function(tercet_variant target source)
  add_library(${target} STATIC linking/${source})
  target_include_directories(${target} PRIVATE .)
  target_link_libraries(${target} PUBLIC tercet_assets ${ARGN})
  tercet_compile_options(${target})
endfunction()
tercet_variant(tercet_with_importers with_importers.cpp tercet_import)
tercet_variant(tercet_without_importers without_importers.cpp)

# The app calls that function, so it must come first.
add_library(tercet_runtime INTERFACE)
target_link_libraries(tercet_runtime INTERFACE tercet_app tercet_without_importers)
set_target_properties(tercet_runtime PROPERTIES EXPORT_NAME Runtime)
add_library(Tercet::Runtime ALIAS tercet_runtime)

add_library(tercet_engine INTERFACE)
target_link_libraries(tercet_engine INTERFACE tercet_app tercet_with_importers)
set_target_properties(tercet_engine PROPERTIES EXPORT_NAME Tercet)
add_library(Tercet::Tercet ALIAS tercet_engine)
