#pragma once

#include <tercet/core/result.h>

#include <memory>

#include "core/gl_context.h"
#include "platform/key_labels.h"
#include "platform/sdl_pads.h"
#include "platform/window.h"

struct SDL_Cursor;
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
  void apply(const UiWindowRequest& request) override;
  void apply(const Rumbles& rumbles) override { pads_.apply(rumbles); }
  glm::ivec2 pictureSize() const override { return pictureSize_; }
  float pixelsPerPoint() const override { return pixelsPerPoint_.x; }
  bool minimized() const override;
  int frameRateLimit() const override;

 private:
  SdlWindow() = default;
  void measure();
  void sendMotion(ReturnMailbox& events, glm::ivec2 position, glm::ivec2 motion);
  void captureMouse() const;

  SDL_Window* window_ = nullptr;
  void* context_ = nullptr;
  SDL_Cursor* cursor_ = nullptr;
  SdlPads pads_;
  KeyLabels labels_;
  WindowSettings settings_;
  UiWindowRequest request_;
  glm::ivec2 pointer_{0};  // as last sent, in points
  glm::ivec2 pictureSize_{1};
  Vec2 pixelsPerPoint_{1};
};

}  // namespace tercet::detail
