#pragma once

#include <tercet/frame/graphics_settings.h>

#include <filesystem>

#include "frame/mailbox.h"
#include "frame/rumble.h"
#include "frame/ui/ui_frame.h"

namespace tercet::detail {

// It belongs to the main thread.
class Window {
 public:
  Window() = default;
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  virtual ~Window() = default;

  // Passes on what the player has done since the last call. Every key is released when the focus goes.
  virtual void pumpEvents(ReturnMailbox& events) = 0;

  virtual void apply(const WindowSettings& settings) = 0;
  virtual void apply(const UiWindowRequest& request) = 0;

  // Begins those that it has not seen before.
  virtual void apply(const Rumbles& rumbles) = 0;

  // In pixels.
  virtual glm::ivec2 pictureSize() const = 0;
  virtual float pixelsPerPoint() const = 0;
  virtual bool minimized() const = 0;

  // The display's frames a second, or 0 when frames are not to wait for it.
  virtual int frameRateLimit() const = 0;
};

inline constexpr std::string_view kNoDisplay =
    "there is no display to open a window on. To run without one, pass --headless.";

// The folder that holds the running program.
std::filesystem::path programFolder();

}  // namespace tercet::detail
