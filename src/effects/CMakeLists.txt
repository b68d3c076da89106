foreach(shader tercet.hlsli lit.hlsl unlit.hlsl placeholder.hlsl)
  file(READ shaders/${shader} ${shader})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS shaders/${shader})
endforeach()
configure_file(builtin_shaders.cpp.in builtin_shaders.cpp @ONLY)

tercet_module(effects
  SOURCES hlsl_compiler.cpp shader.cpp shader_family.cpp ${CMAKE_CURRENT_BINARY_DIR}/builtin_shaders.cpp
  USES core
  LIBRARIES glslang::glslang glslang::SPIRV glslang::glslang-default-resource-limits SPIRV-Tools-opt spirv-cross-core)
