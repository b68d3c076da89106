#pragma once

#include <epoxy/gl.h>

#include <vector>

#include "core/pipeline_state.h"

namespace tercet::detail::gpu {

// Keeps one sampler object for each state that has been asked for.
class GlSamplers {
 public:
  GlSamplers();
  GlSamplers(const GlSamplers&) = delete;
  GlSamplers& operator=(const GlSamplers&) = delete;
  ~GlSamplers();

  GLuint get(const SamplerState& state);

  // For the states that leave it to the frame.
  void setAnisotropy(int samples);

 private:
  struct Sampler {
    SamplerState state;
    GLuint name = 0;
  };

  void applyAnisotropy(const Sampler& sampler) const;

  std::vector<Sampler> samplers_;  // a game has a handful
  int anisotropy_ = 1;
  float mostAnisotropy_ = 1;
};

}  // namespace tercet::detail::gpu
