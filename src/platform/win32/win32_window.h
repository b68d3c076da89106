#pragma once

#include <tercet/core/result.h>

#include <memory>

#include "gpu/d3d11/d3d11_device.h"
#include "platform/key_labels.h"
#include "platform/win32/win32_input.h"
#include "platform/win32/xinput_pads.h"
#include "platform/window.h"

namespace tercet::detail {

// A window for Direct3D. SDL's cannot serve under Wine, where SDL is the Linux one and its windows have no HWND.
class Win32Window final : public Window, public gpu::D3d11Window {
 public:
  // The size is in points.
  static Result<std::unique_ptr<Win32Window>> open(int width, int height, const WindowSettings& settings);
  ~Win32Window() override;

  void* handle() const override { return window_; }
  bool waitsForDisplay() const override { return settings_.vsync; }

  void pumpEvents(ReturnMailbox& events) override;
  void apply(const WindowSettings& settings) override;
  void apply(const UiWindowRequest& request) override;
  void apply(const Rumbles& rumbles) override { pads_.apply(rumbles); }
  glm::ivec2 pictureSize() const override { return pictureSize_; }
  float pixelsPerPoint() const override { return pixelsPerPoint_; }
  bool minimized() const override { return IsIconic(window_); }
  int frameRateLimit() const override;

 private:
  Win32Window() = default;

  static LRESULT CALLBACK receive(HWND window, UINT message, WPARAM word, LPARAM data);
  bool take(UINT message, WPARAM word, LPARAM data);
  void centre(glm::ivec2 points);
  void place(const RECT& outline);
  void measure();
  void setFullScreen(bool fullScreen);
  void confinePointer();
  void showPointer() const;
  MONITORINFOEXW monitor() const;

  HWND window_ = nullptr;
  Win32Input input_;
  XinputPads pads_;
  KeyLabels labels_;
  WindowSettings settings_;
  UiWindowRequest request_;
  WINDOWPLACEMENT beforeFullScreen_{};
  glm::ivec2 pictureSize_{1};
  float pixelsPerPoint_ = 1;
  bool focused_ = false;
};

}  // namespace tercet::detail
