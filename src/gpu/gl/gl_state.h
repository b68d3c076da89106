#pragma once

#include <epoxy/gl.h>

#include <map>
#include <optional>

#include "gpu/device.h"

namespace tercet::detail::gpu {

// Turns pipelines and samplings into OpenGL state, and keeps the objects that they need.
class GlState {
 public:
  GlState();
  GlState(const GlState&) = delete;
  GlState& operator=(const GlState&) = delete;
  ~GlState();

  // After anything else has touched the state.
  void forget() { bound_.reset(); }

  void bind(const Pipeline& pipeline);
  void bindGeometry(GLuint vertices, GLuint indices, GLuint instanceNumbers) const;
  GLenum primitive() const;

  GLuint sampler(const Sampling& sampling);

 private:
  GLuint vertexArray(VertexLayout layout);

  std::optional<Pipeline> bound_;
  GLuint absentAttributes_ = 0;
  std::map<std::uint32_t, GLuint> vertexArrays_;
  std::map<Sampling, GLuint> samplers_;
};

}  // namespace tercet::detail::gpu
