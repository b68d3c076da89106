#include "gpu/gl/gl_textures.h"

#include <algorithm>
#include <bit>

namespace tercet::detail::gpu {

GLuint GlTextures::create(const Image& image, bool srgb) {
  const auto levels = static_cast<GLsizei>(std::bit_width(static_cast<unsigned>(std::max(image.width, image.height))));
  GLuint texture = 0;
  glCreateTextures(GL_TEXTURE_2D, 1, &texture);
  glTextureStorage2D(texture, levels, srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8, image.width, image.height);
  glTextureSubImage2D(texture, 0, 0, 0, image.width, image.height, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
  glGenerateTextureMipmap(texture);
  descs_[texture] = {image.width, image.height, levels};
  images_.insert(texture);
  return texture;
}

GLuint GlTextures::create(const TextureDesc& desc) {
  const bool depth = desc.format == TextureFormat::Depth;
  GLuint texture = 0;
  glCreateTextures(GL_TEXTURE_2D, 1, &texture);
  glTextureStorage2D(texture, desc.levels, depth ? GL_DEPTH_COMPONENT32F : GL_RGBA16F, desc.width, desc.height);
  descs_[texture] = desc;
  if (depth) {
    GLuint& framebuffer = depthFramebuffers_[texture];
    glCreateFramebuffers(1, &framebuffer);
    glNamedFramebufferTexture(framebuffer, GL_DEPTH_ATTACHMENT, texture, 0);
    glNamedFramebufferDrawBuffer(framebuffer, GL_NONE);
  }
  return texture;
}

void GlTextures::write(GLuint texture, int level, std::span<const Vec4> texels) {
  const TextureDesc& desc = descs_.at(texture);
  const int width = std::max(desc.width >> level, 1), height = std::max(desc.height >> level, 1);
  if (texels.size() != static_cast<std::size_t>(width) * static_cast<std::size_t>(height))
    fail("a texture's level was given the wrong number of texels");
  glTextureSubImage2D(texture, level, 0, 0, width, height, GL_RGBA, GL_FLOAT, texels.data());
}

void GlTextures::destroy(GLuint texture) {
  if (const auto framebuffer = depthFramebuffers_.extract(texture)) glDeleteFramebuffers(1, &framebuffer.mapped());
  colorTargets_.erase(texture);
  descs_.erase(texture);
  images_.erase(texture);
  glDeleteTextures(1, &texture);
}

void GlTextures::beginDrawing(GLuint texture, int samples) {
  if (holdsDepth(texture)) return glBindFramebuffer(GL_FRAMEBUFFER, depthFramebuffers_[texture]);
  const TextureDesc& desc = descs_.at(texture);
  colorTargets_[texture].bind({.width = desc.width, .height = desc.height, .samples = samples});
}

void GlTextures::endDrawing(GLuint texture, const Area& area) {
  if (holdsDepth(texture)) return;
  GlTarget& target = colorTargets_[texture];
  target.end();
  target.copyTo(texture, area);
  glGenerateTextureMipmap(texture);
}

}  // namespace tercet::detail::gpu
