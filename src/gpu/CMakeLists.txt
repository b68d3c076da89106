tercet_module(gpu
  SOURCES device.cpp gl/gl_device.cpp gl/gl_program.cpp gl/gl_samplers.cpp gl/gl_state.cpp gl/gl_target.cpp gl/gl_textures.cpp
          gl/gl_uploader.cpp null_device.cpp
  USES core
  LIBRARIES PkgConfig::EPOXY spirv-cross-glsl spirv-cross-core)
