tercet_windows_sources(gpu
  d3d11_bindings.cpp d3d11_buffers.cpp d3d11_clearer.cpp d3d11_device.cpp d3d11_driver.cpp d3d11_picture.cpp
  d3d11_presenter.cpp d3d11_programs.cpp d3d11_states.cpp d3d11_textures.cpp hlsl_program.cpp hlsl_stage.cpp
  spirv_edits.cpp)
if(WIN32)
  target_link_libraries(tercet_gpu PRIVATE spirv-cross-hlsl d3d11 d3dcompiler dxguid)
endif()
