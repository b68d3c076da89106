#pragma once

#include <tercet/core/result.h>

#include <memory>

#include "core/gl_context.h"
#include "platform/window.h"

struct SDL_Window;

namespace tercet::detail {

// A window with an OpenGL context.
class SdlWindow final : public Window, public GlContext {
 public:
  // The size is in points.
  static Result<std::unique_ptr<SdlWindow>> open(int width, int height, const WindowSettings& settings);
  ~SdlWindow() override;

  void makeCurrent() override;
  bool hasWindow() const override { return true; }
  void swapBuffers() override;

  void pumpEvents(ReturnMailbox& events) override;
  void apply(const WindowSettings& settings) override;
  glm::ivec2 pictureSize() const override { return pictureSize_; }
  bool minimized() const override;
  int frameRateLimit() const override;

 private:
  SdlWindow() = default;
  void measure();

  SDL_Window* window_ = nullptr;
  void* context_ = nullptr;
  WindowSettings settings_;
  glm::ivec2 pictureSize_{1};
  Vec2 pixelsPerPoint_{1};
};

}  // namespace tercet::detail
