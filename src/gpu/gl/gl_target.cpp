#include "gpu/gl/gl_target.h"

namespace tercet::detail::gpu {

void GlTarget::bind(const Kind& kind) {
  const bool fits = drawn_.name && kind == kind_;
  kind_ = kind;
  if (!fits) {
    release();
    drawn_ = makeFramebuffer(kind.samples > 1 ? kind.samples : 0, true);
    if (kind.samples > 1) resolved_ = makeFramebuffer(0, false);
    constexpr float kBlack[] = {0, 0, 0, 1};
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glClearNamedFramebufferfv(drawn_.name, GL_COLOR, 0, kBlack);
  }
  glBindFramebuffer(GL_FRAMEBUFFER, drawn_.name);
  glEnable(GL_FRAMEBUFFER_SRGB);
}

void GlTarget::end() {
  if (resolved_.name) {
    glEnable(GL_FRAMEBUFFER_SRGB);  // samples are averaged as light
    glBlitNamedFramebuffer(drawn_.name, resolved_.name, 0, 0, kind_.width, kind_.height, 0, 0, kind_.width,
                           kind_.height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
  }
  glDisable(GL_FRAMEBUFFER_SRGB);  // from here on the bytes are copied as they are
}

// A window's first row is its bottom one.
void GlTarget::copyToWindow() const {
  // Mesa follows a window's size only while its framebuffer is the bound one.
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  glViewport(0, 0, kind_.width, kind_.height);
  glBlitNamedFramebuffer(finished(), 0, 0, 0, kind_.width, kind_.height, 0, kind_.height, kind_.width, 0,
                         GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void GlTarget::copyTo(GLuint texture, const Area& area, int x, int y) const {
  glCopyImageSubData(resolved_.name ? resolved_.color : drawn_.color, GL_RENDERBUFFER, 0, area.x, area.y, 0, texture,
                     GL_TEXTURE_2D, 0, x, y, 0, area.width, area.height, 1);
}

Image GlTarget::read() const {
  if (!drawn_.name) return {};
  Image image{kind_.width, kind_.height};
  image.pixels.resize(static_cast<std::size_t>(image.width) * static_cast<std::size_t>(image.height));
  glBindFramebuffer(GL_READ_FRAMEBUFFER, finished());
  glReadPixels(0, 0, image.width, image.height, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
  for (Pixel& pixel : image.pixels) pixel.a = 255;
  return image;
}

GlTarget::Framebuffer GlTarget::makeFramebuffer(int samples, bool withDepth) const {
  Framebuffer made;
  glCreateFramebuffers(1, &made.name);
  const auto attach = [&](GLuint& buffer, GLenum format, GLenum attachment) {
    glCreateRenderbuffers(1, &buffer);
    glNamedRenderbufferStorageMultisample(buffer, samples, format, kind_.width, kind_.height);
    glNamedFramebufferRenderbuffer(made.name, attachment, GL_RENDERBUFFER, buffer);
  };
  attach(made.color, kind_.srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8, GL_COLOR_ATTACHMENT0);
  if (withDepth && kind_.stencil) attach(made.depth, GL_DEPTH32F_STENCIL8, GL_DEPTH_STENCIL_ATTACHMENT);
  if (withDepth && !kind_.stencil) attach(made.depth, GL_DEPTH_COMPONENT32F, GL_DEPTH_ATTACHMENT);
  if (glCheckNamedFramebufferStatus(made.name, GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    warn("the OpenGL driver cannot make a picture of " + std::to_string(kind_.width) + " x " +
         std::to_string(kind_.height));
  }
  return made;
}

void GlTarget::release() {
  for (Framebuffer* buffer : {&drawn_, &resolved_}) {
    glDeleteFramebuffers(1, &buffer->name);
    glDeleteRenderbuffers(1, &buffer->color);
    glDeleteRenderbuffers(1, &buffer->depth);
    *buffer = {};
  }
}

}  // namespace tercet::detail::gpu
