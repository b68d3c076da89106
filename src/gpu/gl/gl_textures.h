#pragma once

#include <array>
#include <map>

#include "gpu/gl/gl_target.h"

namespace tercet::detail::gpu {

// Makes textures, and what is needed to draw into them.
class GlTextures {
 public:
  GlTextures() = default;
  GlTextures(const GlTextures&) = delete;
  GlTextures& operator=(const GlTextures&) = delete;
  ~GlTextures();

  GLuint create(const TextureDesc& desc);
  void write(GLuint texture, int level, GLenum channelType, const void* texels, std::size_t count);
  void destroy(GLuint texture);
  void bind(std::uint32_t slot, GLuint texture);

  // Whether passes draw straight into it. An image is drawn beside its texture, so that the pass may show that too.
  bool isTarget(GLuint texture) const { return framebuffers_.contains(texture); }

  // Binds a framebuffer for the pass's target. An image gets the samples and stencil of the picture.
  void beginDrawing(const PassDesc& pass, const GlTarget::Kind& picture);
  void endDrawing(const PassDesc& pass);

 private:
  void unbind(GLuint texture);

  std::map<GLuint, TextureDesc> descs_;
  std::map<GLuint, GLuint> framebuffers_;
  std::map<GLuint, GlTarget> imageTargets_;
  std::array<GLuint, kAllTextureSlots> bound_{};
};

}  // namespace tercet::detail::gpu
