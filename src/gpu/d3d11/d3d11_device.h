#pragma once

#include <tercet/core/result.h>

#include <memory>

#include "gpu/device.h"

namespace tercet::detail::gpu {

// What platform/ gives the device to show its pictures in.
class D3d11Window {
 public:
  virtual ~D3d11Window() = default;

  virtual void* handle() const = 0;  // an HWND
  virtual bool waitsForDisplay() const = 0;
};

struct D3d11Host {
  const D3d11Window* window = nullptr;  // it outlives the device; with none, pictures are only read back

  // Where Direct3D is emulated and names a made-up adapter, the driver that really draws.
  std::string trueAdapter{};
};

// It recovers by itself when Windows removes the driver's device, at the start of the next frame.
Result<std::unique_ptr<Device>> makeD3d11Device(const D3d11Host& host);

}  // namespace tercet::detail::gpu
