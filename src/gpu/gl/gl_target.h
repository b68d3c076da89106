#pragma once

#include <epoxy/gl.h>

#include "gpu/device.h"

namespace tercet::detail::gpu {

// Where a frame is drawn. It is never the window itself, which could not give a floating-point depth buffer.
class GlTarget {
 public:
  struct Kind {
    int width = 1, height = 1, samples = 1;
    bool srgb = true, stencil = false;

    bool operator==(const Kind&) const = default;
  };

  GlTarget() = default;
  GlTarget(const GlTarget&) = delete;
  GlTarget& operator=(const GlTarget&) = delete;
  ~GlTarget() { release(); }

  // Remakes it first if it is of another kind.
  void bind(const Kind& kind);

  // Resolves its samples.
  void end();

  void copyToWindow() const;
  void copyTo(GLuint texture, const Area& area, int x, int y) const;
  Image read() const;

 private:
  struct Framebuffer {
    GLuint name = 0, color = 0, depth = 0;
  };

  Framebuffer makeFramebuffer(int samples, bool withDepth) const;
  GLuint finished() const { return resolved_.name ? resolved_.name : drawn_.name; }
  void release();

  Kind kind_;
  Framebuffer drawn_, resolved_;
};

}  // namespace tercet::detail::gpu
