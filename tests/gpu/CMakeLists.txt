# One suite for every device: it uses only gpu::Device, which openDisplay() gives it.
tercet_test(gpu
  SOURCES canvas.cpp draw_test.cpp state_test.cpp target_test.cpp test_shaders.cpp texture_test.cpp
  LIBRARIES tercet_platform tercet_gpu glslang::glslang glslang::SPIRV glslang::glslang-default-resource-limits
            SPIRV-Tools-opt)
target_compile_definitions(gpu_test PRIVATE ENABLE_HLSL)

# glslang is built without the type information that this check needs.
if(TERCET_SANITIZE MATCHES undefined)
  target_compile_options(gpu_test PRIVATE -fno-sanitize=vptr)
endif()
