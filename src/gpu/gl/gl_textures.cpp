#include "gpu/gl/gl_textures.h"

#include <algorithm>

namespace tercet::detail::gpu {
namespace {

GLenum glFormat(TextureFormat format) {
  constexpr GLenum kFormats[] = {GL_RGBA16F, GL_DEPTH_COMPONENT32F, GL_RGBA8, GL_SRGB8_ALPHA8, GL_RGBA32F};
  return kFormats[static_cast<std::size_t>(format)];
}

GLenum glKind(TextureKind kind) {
  constexpr GLenum kKinds[] = {GL_TEXTURE_2D, GL_TEXTURE_1D, GL_TEXTURE_2D_ARRAY, GL_TEXTURE_CUBE_MAP, GL_TEXTURE_3D};
  return kKinds[static_cast<std::size_t>(kind)];
}

}  // namespace

GlTextures::~GlTextures() {
  while (!descs_.empty()) destroy(descs_.begin()->first);
}

GLuint GlTextures::create(const TextureDesc& desc) {
  GLuint texture = 0;
  glCreateTextures(glKind(desc.kind), 1, &texture);
  const GLenum format = glFormat(desc.format);
  if (desc.kind == TextureKind::Row) {
    glTextureStorage1D(texture, desc.levels, format, desc.width);
  } else if (desc.kind == TextureKind::Flat || desc.kind == TextureKind::Cube) {
    glTextureStorage2D(texture, desc.levels, format, desc.width, desc.height);
  } else {
    glTextureStorage3D(texture, desc.levels, format, desc.width, desc.height, desc.layers);
  }
  descs_[texture] = desc;

  const bool depth = desc.format == TextureFormat::Depth;
  if (depth || desc.target) {
    GLuint& framebuffer = framebuffers_[texture];
    glCreateFramebuffers(1, &framebuffer);
    glNamedFramebufferTexture(framebuffer, depth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0, texture, 0);
    if (depth) glNamedFramebufferDrawBuffer(framebuffer, GL_NONE);
  }
  return texture;
}

void GlTextures::write(GLuint texture, int level, GLenum channelType, const void* texels, std::size_t count) {
  const TextureDesc& desc = descs_.at(texture);
  const TextureSize size = desc.sizeAt(level);
  if (count != size.texels()) fail("a texture's level was given the wrong number of texels");
  if (desc.kind == TextureKind::Row) {
    glTextureSubImage1D(texture, level, 0, size.width, GL_RGBA, channelType, texels);
  } else if (desc.kind == TextureKind::Flat) {
    glTextureSubImage2D(texture, level, 0, 0, size.width, size.height, GL_RGBA, channelType, texels);
  } else {
    glTextureSubImage3D(texture, level, 0, 0, 0, size.width, size.height, size.layers, GL_RGBA, channelType, texels);
  }
}

void GlTextures::destroy(GLuint texture) {
  if (const auto framebuffer = framebuffers_.extract(texture)) glDeleteFramebuffers(1, &framebuffer.mapped());
  imageTargets_.erase(texture);
  descs_.erase(texture);
  std::ranges::replace(bound_, texture, 0u);
  glDeleteTextures(1, &texture);
}

void GlTextures::bind(std::uint32_t slot, GLuint texture) {
  bound_.at(slot) = texture;
  glBindTextureUnit(slot, texture);
}

void GlTextures::unbind(GLuint texture) {
  for (std::uint32_t slot = 0; slot < bound_.size(); ++slot) {
    if (bound_[slot] == texture) bind(slot, 0);
  }
}

void GlTextures::beginDrawing(const PassDesc& pass, const GlTarget::Kind& picture) {
  const auto texture = static_cast<GLuint>(pass.target);
  if (!isTarget(texture)) {
    const TextureDesc& desc = descs_.at(texture);
    return imageTargets_[texture].bind({desc.width, desc.height, picture.samples, true, picture.stencil});
  }
  unbind(texture);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffers_[texture]);
  glEnable(GL_FRAMEBUFFER_SRGB);
}

void GlTextures::endDrawing(const PassDesc& pass) {
  const auto texture = static_cast<GLuint>(pass.target);
  if (isTarget(texture)) return;
  GlTarget& target = imageTargets_[texture];
  target.end();
  target.copyTo(texture, pass.area, pass.area.x, pass.area.y);
  glGenerateTextureMipmap(texture);
}

}  // namespace tercet::detail::gpu
