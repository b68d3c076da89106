#include "platform/headless_context.h"

#include <fmt/core.h>

#include <vector>

#if __has_include(<epoxy/egl.h>)
#include <epoxy/egl.h>

namespace tercet::detail {
namespace {

// The display is never terminated: every context in the process shares it.
class HeadlessContext final : public GlContext {
 public:
  HeadlessContext(EGLDisplay display, EGLContext context) : display_(display), context_(context) {}
  ~HeadlessContext() override {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
  }

  void makeCurrent() override {
    if (eglGetCurrentContext() != context_) eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_);
  }
  bool hasWindow() const override { return false; }

  // With no window to wait for, frames would otherwise queue up without limit.
  void swapBuffers() override { glFinish(); }

 private:
  EGLDisplay display_;
  EGLContext context_;
};

// Graphics cards come before software drivers.
std::vector<EGLDisplay> candidateDisplays() {
  std::vector<EGLDisplay> displays;
  if (!epoxy_has_egl() || !epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_platform_base")) return displays;
  if (epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_device_enumeration")) {
    EGLDeviceEXT devices[16];
    EGLint count = 0;
    eglQueryDevicesEXT(16, devices, &count);
    for (EGLint i = 0; i < count; ++i) {
      const char* extensions = eglQueryDeviceStringEXT(devices[i], EGL_EXTENSIONS);
      if (extensions && epoxy_extension_in_string(extensions, "EGL_MESA_device_software")) continue;
      displays.push_back(eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, devices[i], nullptr));
    }
  }
  if (epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless")) {
    displays.push_back(eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr));
  }
  return displays;
}

}  // namespace

Result<std::unique_ptr<GlContext>> makeHeadlessContext() {
  constexpr EGLint kVersion[] = {
      EGL_CONTEXT_MAJOR_VERSION,           4,       EGL_CONTEXT_MINOR_VERSION, 5, EGL_CONTEXT_OPENGL_PROFILE_MASK,
      EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
  for (EGLDisplay display : candidateDisplays()) {
    if (display == EGL_NO_DISPLAY || !eglInitialize(display, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API)) continue;
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, kVersion);
    if (context == EGL_NO_CONTEXT) continue;
    std::unique_ptr<GlContext> made = std::make_unique<HeadlessContext>(display, context);
    made->makeCurrent();
    if (eglGetCurrentContext() == context) return made;
  }
  return Error{.cause = fmt::format("no usable graphics driver was found. {}", kGlDriverAdvice)};
}

}  // namespace tercet::detail

#else

tercet::Result<std::unique_ptr<tercet::detail::GlContext>> tercet::detail::makeHeadlessContext() {
  return Error{.cause = "OpenGL needs EGL to draw with no window, and this system has none. Pass --backend d3d11."};
}

#endif
