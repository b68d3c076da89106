#include "gpu/gl/gl_state.h"

#include <algorithm>
#include <utility>

namespace tercet::detail::gpu {
namespace {

// A vertex array's buffer bindings.
constexpr GLuint kVertexBinding = 0, kAbsentBinding = 1, kInstanceBinding = 2;

void enable(GLenum capability, bool on) { on ? glEnable(capability) : glDisable(capability); }

void applyStates(RenderState states) {
  // Turning the test off would turn writing off with it.
  glDepthFunc(has(states, RenderState::DepthTest) ? GL_GEQUAL : GL_ALWAYS);
  glDepthMask(has(states, RenderState::DepthWrite));
  enable(GL_CULL_FACE, !has(states, RenderState::TwoSided));
  enable(GL_BLEND, has(states, RenderState::AlphaBlend | RenderState::AdditiveBlend));
  glBlendFunc(GL_SRC_ALPHA, has(states, RenderState::AdditiveBlend) ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA);
}

GLint wrapMode(Wrap wrap) {
  return wrap == Wrap::Clamp ? GL_CLAMP_TO_EDGE : wrap == Wrap::Mirror ? GL_MIRRORED_REPEAT : GL_REPEAT;
}

}  // namespace

GlState::GlState() {
  glClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
  glEnable(GL_DEPTH_TEST);
  glDisable(GL_DITHER);
  constexpr float kZeroThenWhite[] = {0, 0, 0, 0, 1, 1, 1, 1};
  glCreateBuffers(1, &absentAttributes_);
  glNamedBufferStorage(absentAttributes_, sizeof kZeroThenWhite, kZeroThenWhite, 0);

  glCreateSamplers(1, &depthSampler_);
  for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
    glSamplerParameteri(depthSampler_, axis, GL_CLAMP_TO_EDGE);
  glSamplerParameteri(depthSampler_, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glSamplerParameteri(depthSampler_, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
  glSamplerParameteri(depthSampler_, GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
  if (epoxy_has_gl_extension("GL_EXT_texture_filter_anisotropic"))
    glGetFloatv(GL_MAX_TEXTURE_MAX_ANISOTROPY, &mostAnisotropy_);
}

GlState::~GlState() {
  for (const auto& [layout, array] : vertexArrays_) glDeleteVertexArrays(1, &array);
  for (const auto& [sampling, name] : imageSamplers_) glDeleteSamplers(1, &name);
  for (const auto& [sampling, name] : otherSamplers_) glDeleteSamplers(1, &name);
  glDeleteSamplers(1, &depthSampler_);
  glDeleteBuffers(1, &absentAttributes_);
}

void GlState::beginPass(const PassDesc& pass) {
  bound_.reset();
  glViewport(pass.area.x, pass.area.y, pass.area.width, pass.area.height);
  glScissor(pass.area.x, pass.area.y, pass.area.width, pass.area.height);
  enable(GL_DEPTH_CLAMP, pass.clampDepth);
  enable(GL_POLYGON_OFFSET_FILL, pass.slopeBias != 0);
  glPolygonOffset(-pass.slopeBias, 0);
}

void GlState::bind(const Pipeline& pipeline) {
  if (!bound_ || bound_->program != pipeline.program) glUseProgram(static_cast<GLuint>(pipeline.program));
  if (!bound_ || bound_->layout != pipeline.layout) glBindVertexArray(vertexArray(pipeline.layout));
  if (!bound_ || bound_->states != pipeline.states) applyStates(pipeline.states);
  if (!bound_ || bound_->mirrored != pipeline.mirrored) glFrontFace(pipeline.mirrored ? GL_CW : GL_CCW);
  bound_ = pipeline;
}

void GlState::bindGeometry(GLuint vertices, GLuint indices, GLuint instanceNumbers) const {
  glBindVertexBuffer(kVertexBinding, vertices, 0, static_cast<GLsizei>(vertexBytes(bound_->layout)));
  glBindVertexBuffer(kInstanceBinding, instanceNumbers, 0, sizeof(std::uint32_t));
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices);
}

GLenum GlState::primitive() const {
  return bound_->topology == Topology::Triangles ? GL_TRIANGLES
         : bound_->topology == Topology::Lines   ? GL_LINES
                                                 : GL_POINTS;
}

GLuint GlState::sampler(const Sampling& sampling, bool forImage) {
  GLuint& name = (forImage ? imageSamplers_ : otherSamplers_)[sampling];
  if (name) return name;
  const GLint filter = sampling.smooth ? GL_LINEAR : GL_NEAREST;
  const GLint mipmapped = sampling.smooth ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST_MIPMAP_LINEAR;
  glCreateSamplers(1, &name);
  glSamplerParameteri(name, GL_TEXTURE_WRAP_S, wrapMode(sampling.wrapU));
  glSamplerParameteri(name, GL_TEXTURE_WRAP_T, wrapMode(sampling.wrapV));
  glSamplerParameteri(name, GL_TEXTURE_MAG_FILTER, filter);
  glSamplerParameteri(name, GL_TEXTURE_MIN_FILTER, sampling.mipmaps ? mipmapped : filter);
  if (forImage) applyAnisotropy(sampling, name);
  return name;
}

void GlState::setAnisotropy(int samples) {
  if (std::exchange(anisotropy_, samples) == samples) return;
  for (const auto& [sampling, name] : imageSamplers_) applyAnisotropy(sampling, name);
}

void GlState::applyAnisotropy(const Sampling& sampling, GLuint sampler) const {
  if (mostAnisotropy_ <= 1 || !sampling.smooth || !sampling.mipmaps) return;
  glSamplerParameterf(sampler, GL_TEXTURE_MAX_ANISOTROPY,
                      std::clamp(static_cast<float>(anisotropy_), 1.0f, mostAnisotropy_));
}

GLuint GlState::vertexArray(VertexLayout layout) {
  GLuint& array = vertexArrays_[layout.bits];
  if (array) return array;
  glCreateVertexArrays(1, &array);
  GLuint offset = 0;
  for (GLuint location = 0; location < kVertexAttributes; ++location) {
    const auto attribute = static_cast<VertexAttribute>(location);
    const GLuint absentOffset = attribute == VertexAttribute::Color ? 4 * sizeof(float) : 0;
    const bool present = layout.has(attribute);
    glEnableVertexArrayAttrib(array, location);
    glVertexArrayAttribBinding(array, location, present ? kVertexBinding : kAbsentBinding);
    glVertexArrayAttribFormat(array, location, static_cast<GLint>(kAttributeFloats[location]), GL_FLOAT, GL_FALSE,
                              present ? offset : absentOffset);
    if (present) offset += 4 * kAttributeFloats[location];
  }
  glVertexArrayVertexBuffer(array, kAbsentBinding, absentAttributes_, 0, 0);
  glEnableVertexArrayAttrib(array, kInstanceLocation);
  glVertexArrayAttribBinding(array, kInstanceLocation, kInstanceBinding);
  glVertexArrayAttribIFormat(array, kInstanceLocation, 1, GL_UNSIGNED_INT, 0);
  glVertexArrayBindingDivisor(array, kInstanceBinding, 1);
  return array;
}

}  // namespace tercet::detail::gpu
