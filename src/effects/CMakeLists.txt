file(GLOB shaders CONFIGURE_DEPENDS shaders/*.fx shaders/*.hlsl shaders/*.hlsli)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shaders})
set(lookups "")
foreach(shader IN LISTS shaders)
  cmake_path(GET shader FILENAME name)
  file(READ ${shader} text)
  string(APPEND lookups "  if (sameIgnoringCase(name, \"${name}\")) return R\"hlsl(${text})hlsl\";\n")
endforeach()
configure_file(builtin_shaders.cpp.in builtin_shaders.cpp @ONLY)

tercet_module(effects
  SOURCES effect.cpp object_rows.cpp parameter.cpp parameter_fit.cpp pass_states.cpp shader.cpp shader_family.cpp
          ${CMAKE_CURRENT_BINARY_DIR}/builtin_shaders.cpp
  USES core
  LIBRARIES glslang::glslang glslang::SPIRV glslang::glslang-default-resource-limits SPIRV-Tools-opt spirv-cross-core)

# Kept out of a unity build, so that editing a shader compiles this alone.
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/builtin_shaders.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
