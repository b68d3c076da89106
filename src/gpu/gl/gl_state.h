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

  void beginPass(const PassDesc& pass);
  void bind(const Pipeline& pipeline);
  void bindGeometry(GLuint vertices, GLuint indices, GLuint instanceNumbers) const;
  GLenum primitive() const;

  // Only images are filtered anisotropically: with that on, llvmpipe ignores the level that a shader asks for.
  GLuint sampler(const Sampling& sampling, bool forImage);
  GLuint depthSampler() const { return depthSampler_; }
  void setAnisotropy(int samples);

 private:
  void applyAnisotropy(const Sampling& sampling, GLuint sampler) const;
  GLuint vertexArray(VertexLayout layout);

  std::optional<Pipeline> bound_;
  GLuint absentAttributes_ = 0, depthSampler_ = 0;
  int anisotropy_ = 1;
  float mostAnisotropy_ = 1;
  std::map<std::uint32_t, GLuint> vertexArrays_;
  std::map<Sampling, GLuint> imageSamplers_, otherSamplers_;
};

}  // namespace tercet::detail::gpu
