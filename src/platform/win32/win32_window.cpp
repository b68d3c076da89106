#include "platform/win32/win32_window.h"

#include <bit>
#include <utility>

#include "platform/win32/win32_keys.h"
#include "platform/win32/win32_text.h"

namespace tercet::detail {
namespace {

constexpr DWORD kFramedStyle = WS_OVERLAPPEDWINDOW;

HCURSOR systemCursor(UiCursor cursor) {
  const LPCSTR names[] = {IDC_ARROW, IDC_IBEAM, IDC_HAND, IDC_SIZEWE, IDC_SIZENS, IDC_SIZEALL};
  return LoadCursorA(nullptr, names[static_cast<std::size_t>(cursor)]);
}

char32_t printedOn(Key key) {
  constexpr UINT kScanCodes = 0x59, kCharacterBits = 0xffff;  // a higher bit marks a dead key
  for (UINT code = 1; code < kScanCodes; ++code) {
    if (keyOfScanCode(code, false) == key)
      return MapVirtualKeyW(MapVirtualKeyW(code, MAPVK_VSC_TO_VK), MAPVK_VK_TO_CHAR) & kCharacterBits;
  }
  return 0;
}

}  // namespace

Result<std::unique_ptr<Win32Window>> Win32Window::open(int width, int height, const WindowSettings& settings) {
  SetProcessDpiAwarenessContext(DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2);  // or Windows would stretch the picture
  const std::vector<WCHAR> className = toWide("Tercet");
  WNDCLASSW kind{};
  kind.lpfnWndProc = receive;
  kind.hInstance = GetModuleHandleW(nullptr);
  kind.lpszClassName = className.data();
  RegisterClassW(&kind);  // it fails harmlessly for a second window

  std::unique_ptr<Win32Window> made(new Win32Window);
  made->window_ = CreateWindowExW(0, className.data(), toWide(settings.title).data(), kFramedStyle, CW_USEDEFAULT,
                                  CW_USEDEFAULT, width, height, nullptr, nullptr, kind.hInstance, nullptr);
  if (!made->window_) return Error{.cause = std::string(kNoDisplay)};
  SetWindowLongPtrW(made->window_, GWLP_USERDATA, std::bit_cast<LONG_PTR>(made.get()));
  made->centre({width, height});
  ShowWindow(made->window_, SW_SHOW);
  made->settings_ = {.title = settings.title};
  made->apply(settings);
  made->measure();
  made->input_.events.clear();  // the first size is asked for, and not sent
  return made;
}

Win32Window::~Win32Window() {
  if (!window_) return;
  focused_ = false;
  confinePointer();
  SetWindowLongPtrW(window_, GWLP_USERDATA, 0);
  DestroyWindow(window_);
}

void Win32Window::pumpEvents(ReturnMailbox& events) {
  for (MSG message; PeekMessageW(&message, nullptr, 0, 0, PM_REMOVE);) {
    TranslateMessage(&message);
    DispatchMessageW(&message);
  }
  input_.releaseStuckKeys();
  for (const InputEvent& event : input_.events) events.send(event);
  input_.events.clear();
  pads_.poll(events, focused_);
  labels_.send(events, printedOn);
}

void Win32Window::apply(const WindowSettings& settings) {
  if (settings == settings_) return;
  const WindowSettings before = std::exchange(settings_, settings);
  if (settings.title != before.title) SetWindowTextW(window_, toWide(settings.title).data());
  if (settings.fullScreen != before.fullScreen) setFullScreen(settings.fullScreen);
  confinePointer();
}

void Win32Window::apply(const UiWindowRequest& request) {
  input_.typing = request.typing;
  if (std::exchange(request_.copies, request.copies) != request.copies && !request.copied.empty())
    writeClipboard(window_, request.copied);
  if (std::exchange(request_.freeMouse, request.freeMouse) != request.freeMouse) confinePointer();
  if (std::exchange(request_.cursor, request.cursor) != request.cursor) showPointer();
}

int Win32Window::frameRateLimit() const {
  if (!settings_.vsync && !minimized()) return 0;
  DEVMODEW mode{};
  mode.dmSize = sizeof mode;
  EnumDisplaySettingsW(monitor().szDevice, ENUM_CURRENT_SETTINGS, &mode);
  return mode.dmDisplayFrequency > 1 ? static_cast<int>(mode.dmDisplayFrequency) : 60;
}

LRESULT CALLBACK Win32Window::receive(HWND window, UINT message, WPARAM word, LPARAM data) {
  auto* self = std::bit_cast<Win32Window*>(GetWindowLongPtrW(window, GWLP_USERDATA));
  if (!self || !self->take(message, word, data)) return DefWindowProcW(window, message, word, data);
  return message == WM_SETCURSOR || message == WM_ERASEBKGND;
}

bool Win32Window::take(UINT message, WPARAM word, LPARAM data) {
  switch (message) {
    case WM_CLOSE: input_.events.push_back(InputEvent::quit()); return true;
    case WM_ERASEBKGND: return true;
    case WM_INPUTLANGCHANGE: labels_.forget(); return false;
    case WM_DEVICECHANGE: pads_.lookForPads(); return false;
    case WM_SYSCOMMAND: return (word & 0xfff0) == SC_KEYMENU;  // or Alt would stop the frames for a menu
    case WM_DPICHANGED: place(*std::bit_cast<const RECT*>(data)); [[fallthrough]];
    case WM_SIZE:
    case WM_MOVE:
      measure();
      confinePointer();
      return true;
    case WM_SETFOCUS:
    case WM_KILLFOCUS:
      focused_ = message == WM_SETFOCUS;
      if (!focused_) input_.releaseAll();
      confinePointer();
      return true;
    case WM_SETCURSOR:
      if ((data & 0xffff) == HTCLIENT) showPointer();
      return (data & 0xffff) == HTCLIENT;
    default: return input_.take(window_, message, word, data);
  }
}

void Win32Window::centre(glm::ivec2 points) {
  const UINT dpi = GetDpiForWindow(window_);
  const glm::ivec2 pixels = points * static_cast<int>(dpi) / USER_DEFAULT_SCREEN_DPI;
  const RECT room = monitor().rcWork;
  RECT outline{0, 0, pixels.x, pixels.y};
  OffsetRect(&outline, (room.left + room.right - pixels.x) / 2, (room.top + room.bottom - pixels.y) / 2);
  AdjustWindowRectExForDpi(&outline, kFramedStyle, FALSE, 0, dpi);
  if (outline.top < room.top) OffsetRect(&outline, 0, room.top - outline.top);  // the title bar stays within reach
  place(outline);
}

void Win32Window::place(const RECT& outline) {
  SetWindowPos(window_, nullptr, outline.left, outline.top, outline.right - outline.left, outline.bottom - outline.top,
               SWP_NOZORDER | SWP_NOACTIVATE | SWP_FRAMECHANGED);
}

void Win32Window::measure() {
  RECT inside{};
  if (minimized() || !GetClientRect(window_, &inside)) return;
  const glm::ivec2 size = glm::clamp(glm::ivec2(inside.right, inside.bottom), 1, kMaxImageSize);
  const float scale = static_cast<float>(GetDpiForWindow(window_)) / USER_DEFAULT_SCREEN_DPI;
  if (size == pictureSize_ && scale == pixelsPerPoint_) return;
  pictureSize_ = size;
  pixelsPerPoint_ = scale;
  input_.events.push_back(InputEvent::resize(size.x, size.y, scale));
}

// With no frame, over the whole monitor, whose mode is left alone.
void Win32Window::setFullScreen(bool fullScreen) {
  if (fullScreen) {
    beforeFullScreen_.length = sizeof beforeFullScreen_;
    GetWindowPlacement(window_, &beforeFullScreen_);
    SetWindowLongPtrW(window_, GWL_STYLE, static_cast<LONG_PTR>(WS_POPUP | WS_VISIBLE));
    place(monitor().rcMonitor);
  } else {
    SetWindowLongPtrW(window_, GWL_STYLE, kFramedStyle | WS_VISIBLE);
    SetWindowPlacement(window_, &beforeFullScreen_);
    SetWindowPos(window_, nullptr, 0, 0, 0, 0, SWP_NOMOVE | SWP_NOSIZE | SWP_NOZORDER | SWP_FRAMECHANGED);
  }
}

void Win32Window::confinePointer() {
  const bool captured = focused_ && settings_.captureMouse && !request_.freeMouse;
  if (captured) {
    POINT corners[2] = {{0, 0}, {pictureSize_.x, pictureSize_.y}};
    MapWindowPoints(window_, nullptr, corners, 2);
    const RECT inside{corners[0].x, corners[0].y, corners[1].x, corners[1].y};
    ClipCursor(&inside);
  }
  if (std::exchange(input_.relative, captured) == captured) return;
  if (!captured) ClipCursor(nullptr);
  constexpr USHORT kDesktopPage = 1, kMouseUsage = 2;
  const RAWINPUTDEVICE mouse{kDesktopPage, kMouseUsage, captured ? 0u : RIDEV_REMOVE, captured ? window_ : nullptr};
  RegisterRawInputDevices(&mouse, 1, sizeof mouse);
  showPointer();
}

void Win32Window::showPointer() const { SetCursor(input_.relative ? nullptr : systemCursor(request_.cursor)); }

MONITORINFOEXW Win32Window::monitor() const {
  MONITORINFOEXW info{};
  auto* start = reinterpret_cast<MONITORINFO*>(&info);  // it is a base class in only some versions of the headers
  start->cbSize = sizeof info;
  GetMonitorInfoW(MonitorFromWindow(window_, MONITOR_DEFAULTTONEAREST), start);
  return info;
}

}  // namespace tercet::detail
