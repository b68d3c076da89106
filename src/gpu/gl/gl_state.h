#pragma once

#include <epoxy/gl.h>

#include <map>
#include <optional>

#include "gpu/state_table.h"

namespace tercet::detail::gpu {

inline GLenum glComparison(Comparison comparison) {
  static_assert(GL_ALWAYS - GL_NEVER == static_cast<int>(Comparison::Always));
  return GL_NEVER + static_cast<GLenum>(comparison);
}

// Turns pipelines into OpenGL state, and keeps the objects that they need.
class GlState {
 public:
  explicit GlState(const StateTable& states);
  GlState(const GlState&) = delete;
  GlState& operator=(const GlState&) = delete;
  ~GlState();

  void beginPass(const PassDesc& pass);
  void bind(const Pipeline& pipeline);
  void bindGeometry(GLuint vertices, GLuint indices, GLuint instanceNumbers) const;
  GLenum primitive() const;

 private:
  void applyState(const PipelineState& state) const;
  GLuint vertexArray(VertexLayout layout);

  const StateTable& states_;
  std::optional<Pipeline> bound_;
  float passSlopeBias_ = 0;
  GLuint absentAttributes_ = 0;
  std::map<std::uint32_t, GLuint> vertexArrays_;
};

}  // namespace tercet::detail::gpu
