#pragma once

#include <tercet/core/result.h>

#include <string>
#include <string_view>

#include "gpu/d3d11/com.h"

namespace tercet::detail::gpu {

// Direct3D's own device. When it is removed another takes its place here, so the other parts keep a reference to this
// and never to its members.
struct D3d11Driver {
  // On the graphics card, or on Windows's software driver if there is no card.
  static Result<D3d11Driver> open();

  bool removed() const { return FAILED(device->GetDeviceRemovedReason()); }

  // Warns of a failure that the removal of the device does not explain.
  bool check(HRESULT result, std::string_view what) const;

  Com<ID3D11Device> device{};
  Com<ID3D11DeviceContext> context{};
  std::string adapter{};
  bool software = false;
};

}  // namespace tercet::detail::gpu
