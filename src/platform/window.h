#pragma once

#include <tercet/core/result.h>
#include <tercet/frame/graphics_settings.h>

#include <filesystem>
#include <memory>

#include "core/gl_context.h"
#include "frame/mailbox.h"

struct SDL_Window;

namespace tercet::detail {

// An SDL window with an OpenGL context. It belongs to the main thread.
class Window final : public GlContext {
 public:
  // The size is in points.
  static Result<std::unique_ptr<Window>> open(int width, int height, const WindowSettings& settings);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window() override;

  void makeCurrent() override;
  bool hasWindow() const override { return true; }
  void swapBuffers() override;

  // Passes on what the player has done since the last call.
  void pumpEvents(ReturnMailbox& events);

  void apply(const WindowSettings& settings);

  // In pixels.
  glm::ivec2 pictureSize() const { return pictureSize_; }
  bool minimized() const;

  // The display's frames a second, or 0 when frames are not to wait for it.
  int frameRateLimit() const;

 private:
  Window() = default;
  void measure();

  SDL_Window* window_ = nullptr;
  void* context_ = nullptr;
  WindowSettings settings_;
  glm::ivec2 pictureSize_{1};
  Vec2 pixelsPerPoint_{1};
};

// The folder that holds the running program.
std::filesystem::path programFolder();

}  // namespace tercet::detail
