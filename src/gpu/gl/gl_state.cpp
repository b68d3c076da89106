#include "gpu/gl/gl_state.h"

namespace tercet::detail::gpu {
namespace {

// A vertex array's buffer bindings.
constexpr GLuint kVertexBinding = 0, kAbsentBinding = 1, kInstanceBinding = 2;

void enable(GLenum capability, bool on) { on ? glEnable(capability) : glDisable(capability); }

GLenum glFactor(BlendFactor factor) {
  constexpr GLenum kFactors[] = {GL_ZERO,
                                 GL_ONE,
                                 GL_SRC_COLOR,
                                 GL_ONE_MINUS_SRC_COLOR,
                                 GL_SRC_ALPHA,
                                 GL_ONE_MINUS_SRC_ALPHA,
                                 GL_DST_ALPHA,
                                 GL_ONE_MINUS_DST_ALPHA,
                                 GL_DST_COLOR,
                                 GL_ONE_MINUS_DST_COLOR,
                                 GL_SRC_ALPHA_SATURATE,
                                 GL_CONSTANT_COLOR,
                                 GL_ONE_MINUS_CONSTANT_COLOR};
  return kFactors[static_cast<std::size_t>(factor)];
}

GLenum glOperation(BlendOperation operation) {
  constexpr GLenum kOperations[] = {GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT, GL_MIN, GL_MAX};
  return kOperations[static_cast<std::size_t>(operation)];
}

GLenum glOperation(StencilOperation operation) {
  constexpr GLenum kOperations[] = {GL_KEEP, GL_ZERO,   GL_REPLACE,   GL_INCR,
                                    GL_DECR, GL_INVERT, GL_INCR_WRAP, GL_DECR_WRAP};
  return kOperations[static_cast<std::size_t>(operation)];
}

void applyBlend(const BlendState& blend) {
  const auto writes = [&](unsigned channel) { return (blend.writeMask & channel) != 0; };
  glColorMask(writes(1), writes(2), writes(4), writes(8));
  enable(GL_SAMPLE_ALPHA_TO_COVERAGE, blend.alphaToCoverage);
  enable(GL_FRAMEBUFFER_SRGB, blend.encodeSrgb);
  enable(GL_BLEND, blend.enabled);
  if (!blend.enabled) return;
  glBlendFuncSeparate(glFactor(blend.color.source), glFactor(blend.color.target), glFactor(blend.alpha.source),
                      glFactor(blend.alpha.target));
  glBlendEquationSeparate(glOperation(blend.color.operation), glOperation(blend.alpha.operation));
  glBlendColor(blend.constant[0], blend.constant[1], blend.constant[2], blend.constant[3]);
}

void applyStencil(const StencilState& stencil) {
  enable(GL_STENCIL_TEST, stencil.enabled);
  if (!stencil.enabled) return;
  const auto applyFace = [&](GLenum side, const StencilFace& face) {
    glStencilFuncSeparate(side, glComparison(face.test), stencil.reference, stencil.readMask);
    glStencilOpSeparate(side, glOperation(face.fail), glOperation(face.depthFail), glOperation(face.pass));
  };
  applyFace(GL_FRONT, stencil.front);
  applyFace(GL_BACK, stencil.back);
  glStencilMask(stencil.writeMask);
}

}  // namespace

GlState::GlState(const StateTable& states) : states_(states) {
  glClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
  glEnable(GL_DEPTH_TEST);  // turning it off would turn writing off with it
  glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
  glDisable(GL_DITHER);
  constexpr float kZeroThenWhite[] = {0, 0, 0, 0, 1, 1, 1, 1};
  glCreateBuffers(1, &absentAttributes_);
  glNamedBufferStorage(absentAttributes_, sizeof kZeroThenWhite, kZeroThenWhite, 0);
}

GlState::~GlState() {
  for (const auto& [layout, array] : vertexArrays_) glDeleteVertexArrays(1, &array);
  glDeleteBuffers(1, &absentAttributes_);
}

void GlState::beginPass(const PassDesc& pass) {
  bound_.reset();
  passSlopeBias_ = pass.slopeBias;
  glViewport(pass.area.x, pass.area.y, pass.area.width, pass.area.height);
  enable(GL_DEPTH_CLAMP, pass.clampDepth);
}

void GlState::bind(const Pipeline& pipeline) {
  const std::uint32_t state = StateTable::numberOf(pipeline);
  if (!bound_ || bound_->program != pipeline.program) glUseProgram(static_cast<GLuint>(pipeline.program));
  if (!bound_ || bound_->layout != pipeline.layout) glBindVertexArray(vertexArray(pipeline.layout));
  if (!bound_ || StateTable::numberOf(*bound_) != state) applyState(states_[state]);
  if (!bound_ || bound_->mirrored != pipeline.mirrored) glFrontFace(pipeline.mirrored ? GL_CW : GL_CCW);
  bound_ = pipeline;
}

void GlState::applyState(const PipelineState& state) const {
  applyBlend(state.blend);
  applyStencil(state.stencil);
  glDepthFunc(glComparison(state.depth.test));
  glDepthMask(state.depth.write);
  enable(GL_CULL_FACE, state.cull != Cull::None);
  glCullFace(state.cull == Cull::Front ? GL_FRONT : GL_BACK);
  glPolygonMode(GL_FRONT_AND_BACK, state.wireframe ? GL_LINE : GL_FILL);

  const float slopeBias = state.depth.slopeBias - passSlopeBias_;
  const bool biased = slopeBias != 0 || state.depth.bias != 0;
  enable(GL_POLYGON_OFFSET_FILL, biased);
  enable(GL_POLYGON_OFFSET_LINE, biased);
  if (biased) glPolygonOffset(slopeBias, static_cast<float>(state.depth.bias));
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
