#include "gpu/d3d11/d3d11_driver.h"

#include <fmt/core.h>

namespace tercet::detail::gpu {
namespace {

void describeAdapter(D3d11Driver& driver) {
  constexpr UINT kMicrosoft = 0x1414, kBasicRenderDriver = 0x8c;
  Com<IDXGIAdapter> adapter;
  DXGI_ADAPTER_DESC desc{};
  if (const Com<IDXGIDevice> device = driver.device.as<IDXGIDevice>()) device->GetAdapter(adapter.put());
  if (adapter) adapter->GetDesc(&desc);
  char name[3 * sizeof desc.Description] = {};
  WideCharToMultiByte(CP_UTF8, 0, desc.Description, -1, name, sizeof name, nullptr, nullptr);
  driver.adapter = name;
  driver.software = desc.VendorId == kMicrosoft && desc.DeviceId == kBasicRenderDriver;
}

}  // namespace

Result<D3d11Driver> D3d11Driver::open() {
  constexpr D3D_FEATURE_LEVEL kLevel = D3D_FEATURE_LEVEL_11_0;
  HRESULT result = E_FAIL;
  for (const D3D_DRIVER_TYPE type : {D3D_DRIVER_TYPE_HARDWARE, D3D_DRIVER_TYPE_WARP}) {
    D3d11Driver driver;
    result = D3D11CreateDevice(nullptr, type, nullptr, 0, &kLevel, 1, D3D11_SDK_VERSION, driver.device.put(), nullptr,
                               driver.context.put());
    if (FAILED(result)) continue;
    describeAdapter(driver);
    return driver;
  }
  return Error{.cause = fmt::format("no driver offers Direct3D 11 at feature level 11.0 (error {:08x}). Install your "
                                    "graphics card's driver, or pass --backend gl to draw with OpenGL.",
                                    static_cast<std::uint32_t>(result))};
}

bool D3d11Driver::check(HRESULT result, std::string_view what) const {
  if (FAILED(result) && !removed())
    warn(fmt::format("Direct3D cannot make {} (error {:08x})", what, static_cast<std::uint32_t>(result)));
  return SUCCEEDED(result);
}

}  // namespace tercet::detail::gpu
