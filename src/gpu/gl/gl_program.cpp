#include "gpu/gl/gl_program.h"

#include <spirv_glsl.hpp>

namespace tercet::detail::gpu {
namespace {

std::string toGlsl(const std::vector<std::uint32_t>& words, const std::string& stage) {
  spirv_cross::CompilerGLSL translator(words);
  spirv_cross::CompilerGLSL::Options options;
  options.version = 450;
  options.es = false;
  translator.set_common_options(options);
  translator.set_enabled_interface_variables(translator.get_active_interface_variables());
  translator.build_dummy_sampler_for_combined_images();
  translator.build_combined_image_samplers();
  for (const auto& pair : translator.get_combined_image_samplers()) {
    translator.set_decoration(pair.combined_id, spv::DecorationBinding,
                              translator.get_decoration(pair.image_id, spv::DecorationBinding));
    translator.set_name(pair.combined_id, stage + "Texture" + std::to_string(pair.combined_id));
  }
  // GLSL insists that blocks of one name are alike in every stage, down to names that the optimiser may have dropped.
  const spirv_cross::ShaderResources resources = translator.get_shader_resources();
  for (const auto* blocks : {&resources.uniform_buffers, &resources.storage_buffers}) {
    for (const spirv_cross::Resource& block : *blocks) {
      const std::string name = stage + std::to_string(block.id);
      translator.set_name(block.base_type_id, name + "Block");
      translator.set_name(block.id, name);
    }
  }
  return translator.compile();
}

std::string firstLineOfLog(GLuint object, PFNGLGETSHADERINFOLOGPROC read) {
  char log[1024] = {};
  read(object, sizeof log, nullptr, log);
  const std::string_view text(log);
  return std::string(text.substr(0, text.find('\n')));
}

// Returns the driver's complaint, or nothing.
std::string attachStage(GLuint program, GLenum stage, const std::string& source) {
  const GLuint shader = glCreateShader(stage);
  const char* text = source.c_str();
  glShaderSource(shader, 1, &text, nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
  GLint compiled = GL_FALSE;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  std::string complaint = compiled ? "" : firstLineOfLog(shader, glGetShaderInfoLog);
  glDeleteShader(shader);
  return complaint;
}

}  // namespace

Result<GLuint> linkGlProgram(const ShaderCode& code) {
  std::string vertex, geometry, pixel;
  try {
    vertex = toGlsl(code.vertex, "vertex");
    if (!code.geometry.empty()) geometry = toGlsl(code.geometry, "geometry");
    if (!code.pixel.empty()) pixel = toGlsl(code.pixel, "pixel");
  } catch (const spirv_cross::CompilerError& error) {
    return Error{.cause = std::string("cannot be translated to GLSL: ") + error.what()};
  }
  const GLuint program = glCreateProgram();
  std::string complaint = attachStage(program, GL_VERTEX_SHADER, vertex);
  if (!geometry.empty()) complaint += attachStage(program, GL_GEOMETRY_SHADER, geometry);
  if (!pixel.empty()) complaint += attachStage(program, GL_FRAGMENT_SHADER, pixel);
  glLinkProgram(program);
  GLint linked = GL_FALSE;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  if (linked) return program;
  if (complaint.empty()) complaint = firstLineOfLog(program, glGetProgramInfoLog);
  glDeleteProgram(program);
  return Error{.cause = "was refused by the OpenGL driver: " + complaint};
}

}  // namespace tercet::detail::gpu
