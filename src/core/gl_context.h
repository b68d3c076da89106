// What platform/ makes and gpu/ draws through. Neither includes the other.
#pragma once

#include <string_view>

namespace tercet::detail {

// An OpenGL 4.5 core context.
class GlContext {
 public:
  virtual ~GlContext() = default;

  // Cheap when it already is. Two engines may take turns on one thread.
  virtual void makeCurrent() = 0;

  virtual bool hasWindow() const = 0;
  virtual void swapBuffers() = 0;
};

inline constexpr std::string_view kGlDriverAdvice =
    "Tercet needs OpenGL 4.5. Install your graphics card's driver, or Mesa's software one (on Debian: sudo apt install "
    "libgl1-mesa-dri libegl-mesa0 libglx-mesa0 libegl1 libgl1). To run without a picture, pass --backend null.";

}  // namespace tercet::detail
