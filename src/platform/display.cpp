#include "platform/display.h"

#include <cstdio>
#include <cstdlib>

#include "gpu/gl/gl_device.h"
#include "gpu/null_device.h"
#include "platform/direct3d_display.h"
#include "platform/headless_context.h"
#include "platform/sdl_window.h"

namespace tercet::detail {
namespace {

class NullDisplay final : public Display {
 public:
  gpu::Device& device() override { return device_; }

 private:
  gpu::NullDevice device_;
};

class GlDisplay final : public Display {
 public:
  GlDisplay(std::unique_ptr<GlContext> context, Window* window, std::unique_ptr<gpu::Device> device)
      : context_(std::move(context)), window_(window), device_(std::move(device)) {}
  ~GlDisplay() override { context_->makeCurrent(); }

  gpu::Device& device() override { return *device_; }
  Window* window() override { return window_; }
  void makeCurrent() override { context_->makeCurrent(); }

 private:
  std::unique_ptr<GlContext> context_;
  Window* window_;  // the context, if it is one
  std::unique_ptr<gpu::Device> device_;
};

Result<std::unique_ptr<Display>> displayOn(std::unique_ptr<GlContext> context, Window* window) {
  Result<std::unique_ptr<gpu::Device>> device = gpu::makeGlDevice(*context);
  if (!device) return device.error();
  return std::unique_ptr<Display>(std::make_unique<GlDisplay>(std::move(context), window, std::move(device).value()));
}

Result<std::unique_ptr<Display>> openGlDisplay(const DisplayDesc& desc) {
  if (desc.headless) {
    Result<std::unique_ptr<GlContext>> context = makeHeadlessContext();
    if (!context) return context.error();
    return displayOn(std::move(context).value(), nullptr);
  }
  Result<std::unique_ptr<SdlWindow>> opened = SdlWindow::open(desc.width, desc.height, desc.window);
  if (!opened) return opened.error();
  Window* window = opened.value().get();
  return displayOn(std::move(opened).value(), window);
}

}  // namespace

Result<std::unique_ptr<Display>> openDisplay(const DisplayDesc& desc) {
  if (desc.backend == Backend::Null) return std::unique_ptr<Display>(std::make_unique<NullDisplay>());
  const bool direct3D = desc.backend == Backend::Direct3D11 || (desc.backend == Backend::Default && hasDirect3D());
  Result<std::unique_ptr<Display>> display = direct3D ? openDirect3DDisplay(desc) : openGlDisplay(desc);
  if (display && std::getenv("TERCET_PRINT_DEVICE")) {
    std::puts(display.value()->device().name().c_str());
    std::fflush(stdout);
  }
  return display;
}

}  // namespace tercet::detail
