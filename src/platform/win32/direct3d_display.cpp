#include "platform/direct3d_display.h"

#include "platform/win32/win32_window.h"
#include "platform/win32/wine_adapter.h"

namespace tercet::detail {
namespace {

class Direct3DDisplay final : public Display {
 public:
  Direct3DDisplay(std::unique_ptr<Win32Window> window, std::unique_ptr<gpu::Device> device)
      : window_(std::move(window)), device_(std::move(device)) {}

  gpu::Device& device() override { return *device_; }
  Window* window() override { return window_.get(); }

 private:
  std::unique_ptr<Win32Window> window_;
  std::unique_ptr<gpu::Device> device_;
};

}  // namespace

bool hasDirect3D() { return true; }

Result<std::unique_ptr<Display>> openDirect3DDisplay(const DisplayDesc& desc) {
  static const std::string kTrueAdapter = adapterBelowWine();
  std::unique_ptr<Win32Window> window;
  if (!desc.headless) {
    Result<std::unique_ptr<Win32Window>> opened = Win32Window::open(desc.width, desc.height, desc.window);
    if (!opened) return opened.error();
    window = std::move(opened).value();
  }
  Result<std::unique_ptr<gpu::Device>> device = gpu::makeD3d11Device({window.get(), kTrueAdapter});
  if (!device) return device.error();
  return std::unique_ptr<Display>(std::make_unique<Direct3DDisplay>(std::move(window), std::move(device).value()));
}

}  // namespace tercet::detail
