#pragma once

#include <map>
#include <set>

#include "gpu/gl/gl_target.h"

namespace tercet::detail::gpu {

// Makes textures, and what is needed to draw into them.
class GlTextures {
 public:
  GLuint create(const Image& image, bool srgb);
  GLuint create(const TextureDesc& desc);
  void write(GLuint texture, int level, std::span<const Vec4> texels);
  void destroy(GLuint texture);

  bool holdsDepth(GLuint texture) const { return depthFramebuffers_.contains(texture); }
  bool holdsImage(GLuint texture) const { return images_.contains(texture); }

  // Binds a framebuffer for the texture. Colour is drawn beside it, so that the pass may show the texture too.
  void beginDrawing(GLuint texture, int samples);
  void endDrawing(GLuint texture, const Area& area);

 private:
  std::map<GLuint, TextureDesc> descs_;
  std::set<GLuint> images_;
  std::map<GLuint, GLuint> depthFramebuffers_;
  std::map<GLuint, GlTarget> colorTargets_;
};

}  // namespace tercet::detail::gpu
