// The one place that turns a Backend into a device and the window, if any, that it draws into.
#pragma once

#include <tercet/core/backend.h>
#include <tercet/core/result.h>

#include <memory>

#include "gpu/device.h"
#include "platform/window.h"

namespace tercet::detail {

struct DisplayDesc {
  Backend backend = Backend::Default;
  bool headless = false;
  int width = 1, height = 1;  // of the window, in points
  WindowSettings window{};
};

class Display {
 public:
  virtual ~Display() = default;

  virtual gpu::Device& device() = 0;
  virtual Window* window() { return nullptr; }

  // Before the device is used, since two displays may take turns on one thread. Cheap when nothing is to be done.
  virtual void makeCurrent() {}
};

Result<std::unique_ptr<Display>> openDisplay(const DisplayDesc& desc);

}  // namespace tercet::detail
