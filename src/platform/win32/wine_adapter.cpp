#include "platform/win32/wine_adapter.h"

#include <windows.h>

#include <bit>

namespace tercet::detail {
namespace {

[[maybe_unused]] const char* WINAPI likeGlGetString(unsigned) { return nullptr; }  // only for its type

// The library is loaded only here, so that a Direct3D program on Windows never needs it.
std::string glRendererOn(HDC surface) {
  const HMODULE gl = LoadLibraryA("opengl32.dll");
  PIXELFORMATDESCRIPTOR format{};
  format.nSize = sizeof format;
  format.dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL;
  if (!gl || !SetPixelFormat(surface, ChoosePixelFormat(surface, &format), &format)) return {};

  constexpr unsigned kGlRenderer = 0x1f01;
  const auto makeCurrent = std::bit_cast<decltype(&wglMakeCurrent)>(GetProcAddress(gl, "wglMakeCurrent"));
  const auto create = std::bit_cast<decltype(&wglCreateContext)>(GetProcAddress(gl, "wglCreateContext"));
  const auto destroy = std::bit_cast<decltype(&wglDeleteContext)>(GetProcAddress(gl, "wglDeleteContext"));
  const auto getString = std::bit_cast<decltype(&likeGlGetString)>(GetProcAddress(gl, "glGetString"));
  const HGLRC context = create(surface);
  if (!context) return {};
  const char* name = makeCurrent(surface, context) ? getString(kGlRenderer) : nullptr;
  std::string renderer = name ? name : "";
  makeCurrent(nullptr, nullptr);
  destroy(context);
  return renderer;
}

}  // namespace

std::string adapterBelowWine() {
  if (!GetProcAddress(GetModuleHandleA("ntdll.dll"), "wine_get_version")) return {};
  HWND hidden = CreateWindowExA(0, "static", "", WS_POPUP, 0, 0, 1, 1, nullptr, nullptr, nullptr, nullptr);
  if (!hidden) return {};
  HDC surface = GetDC(hidden);
  const std::string renderer = glRendererOn(surface);
  ReleaseDC(hidden, surface);
  DestroyWindow(hidden);
  return renderer.empty() ? "" : renderer + " through Wine";
}

}  // namespace tercet::detail
