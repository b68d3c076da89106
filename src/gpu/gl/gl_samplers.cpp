#include "gpu/gl/gl_samplers.h"

#include <algorithm>
#include <utility>

#include "gpu/gl/gl_state.h"

namespace tercet::detail::gpu {
namespace {

GLint glAddress(Address address) {
  constexpr GLint kModes[] = {GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT, GL_CLAMP_TO_BORDER,
                              GL_MIRROR_CLAMP_TO_EDGE};
  return kModes[static_cast<std::size_t>(address)];
}

GLint glFilter(Filter filter, MipFilter mip) {
  constexpr GLint kFilters[2][3] = {{GL_NEAREST, GL_NEAREST_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_LINEAR},
                                    {GL_LINEAR, GL_LINEAR_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_LINEAR}};
  return kFilters[static_cast<std::size_t>(filter)][static_cast<std::size_t>(mip)];
}

GLuint makeGlSampler(const SamplerState& state) {
  GLuint name = 0;
  glCreateSamplers(1, &name);
  glSamplerParameteri(name, GL_TEXTURE_WRAP_S, glAddress(state.addressU));
  glSamplerParameteri(name, GL_TEXTURE_WRAP_T, glAddress(state.addressV));
  glSamplerParameteri(name, GL_TEXTURE_WRAP_R, glAddress(state.addressW));
  glSamplerParameteri(name, GL_TEXTURE_MAG_FILTER, glFilter(state.magnify, MipFilter::None));
  glSamplerParameteri(name, GL_TEXTURE_MIN_FILTER, glFilter(state.minify, state.mip));
  glSamplerParameterf(name, GL_TEXTURE_LOD_BIAS, state.levelBias);
  if (state.minLevel > 0) glSamplerParameterf(name, GL_TEXTURE_MIN_LOD, state.minLevel);
  glSamplerParameterf(name, GL_TEXTURE_MAX_LOD, state.maxLevel);
  glSamplerParameterfv(name, GL_TEXTURE_BORDER_COLOR, state.border.data());
  glSamplerParameteri(name, GL_TEXTURE_COMPARE_MODE, state.compares ? GL_COMPARE_REF_TO_TEXTURE : GL_NONE);
  glSamplerParameteri(name, GL_TEXTURE_COMPARE_FUNC, static_cast<GLint>(glComparison(state.comparison)));
  return name;
}

}  // namespace

GlSamplers::GlSamplers() {
  if (epoxy_has_gl_extension("GL_EXT_texture_filter_anisotropic"))
    glGetFloatv(GL_MAX_TEXTURE_MAX_ANISOTROPY, &mostAnisotropy_);
}

GlSamplers::~GlSamplers() {
  for (const Sampler& sampler : samplers_) glDeleteSamplers(1, &sampler.name);
}

GLuint GlSamplers::get(const SamplerState& state) {
  const auto found = std::ranges::find(samplers_, state, &Sampler::state);
  if (found != samplers_.end()) return found->name;
  samplers_.push_back({state, makeGlSampler(state)});
  applyAnisotropy(samplers_.back());
  return samplers_.back().name;
}

void GlSamplers::setAnisotropy(int samples) {
  if (std::exchange(anisotropy_, samples) == samples) return;
  for (const Sampler& sampler : samplers_) applyAnisotropy(sampler);
}

// With this on, llvmpipe ignores the level that a shader asks for.
void GlSamplers::applyAnisotropy(const Sampler& sampler) const {
  const SamplerState& state = sampler.state;
  const bool smooth =
      state.minify == Filter::Linear && state.magnify == Filter::Linear && state.mip == MipFilter::Linear;
  if (mostAnisotropy_ <= 1 || !smooth) return;
  const int samples = state.anisotropy == 0 ? anisotropy_ : state.anisotropy;
  glSamplerParameterf(sampler.name, GL_TEXTURE_MAX_ANISOTROPY,
                      std::clamp(static_cast<float>(samples), 1.0f, mostAnisotropy_));
}

}  // namespace tercet::detail::gpu
