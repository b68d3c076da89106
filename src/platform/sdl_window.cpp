#include "platform/sdl_window.h"

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <fmt/core.h>

#include <utility>

#include "platform/typed_text.h"

namespace tercet::detail {
namespace {

Key keyOf(SDL_Scancode code) { return code < 256 ? static_cast<Key>(code) : Key::None; }

Key keyOfButton(Uint8 button) {
  return button <= SDL_BUTTON_X2 ? static_cast<Key>(static_cast<int>(Key::MouseLeft) + button - SDL_BUTTON_LEFT)
                                 : Key::None;
}

void sendKey(ReturnMailbox& events, Key key, bool pressed) {
  if (key != Key::None) events.send(pressed ? InputEvent::press(key) : InputEvent::release(key));
}

void sendText(ReturnMailbox& events, const char* utf8) {
  for (const char32_t character : typedCharacters(utf8 ? utf8 : "")) events.send(InputEvent::text(character));
}

void pasteIfAsked(ReturnMailbox& events, const SDL_Keysym& key) {
  if (key.sym != SDLK_v || (key.mod & KMOD_CTRL) == 0) return;
  const std::unique_ptr<char, void (*)(void*)> text(SDL_GetClipboardText(), SDL_free);
  sendText(events, text.get());
}

bool hasDisplay() {
  const char* driver = SDL_GetCurrentVideoDriver();
  return driver && driver != std::string_view("offscreen") && driver != std::string_view("dummy");
}

}  // namespace

Result<std::unique_ptr<SdlWindow>> SdlWindow::open(int width, int height, const WindowSettings& settings) {
  SDL_SetMainReady();
  SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
#ifdef __linux__
  // Where Wayland cannot be running, asking for it only makes its library print an error of its own.
  if (!SDL_getenv("XDG_RUNTIME_DIR") && !SDL_getenv("WAYLAND_DISPLAY")) SDL_SetHint(SDL_HINT_VIDEODRIVER, "x11,kmsdrm");
#endif
  std::unique_ptr<SdlWindow> made(new SdlWindow);
  if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0 || !hasDisplay()) {
    return Error{.cause = std::string(kNoDisplay)};
  }
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 4);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 5);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE})
    SDL_GL_SetAttribute(channel, 8);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);  // frames are drawn elsewhere and copied here

  made->window_ = SDL_CreateWindow(settings.title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width,
                                   height, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
  if (made->window_) made->context_ = SDL_GL_CreateContext(made->window_);
  if (!made->context_)
    return Error{.cause = fmt::format("cannot open a window ({}). {}", SDL_GetError(), kGlDriverAdvice)};

  SDL_StopTextInput();  // or an input method would swallow keys
  made->settings_ = {.title = settings.title, .vsync = !settings.vsync};
  made->apply(settings);
  made->measure();
  made->pads_.start();
  return made;
}

SdlWindow::~SdlWindow() {
  pads_.stop();
  SDL_FreeCursor(cursor_);
  if (context_) SDL_GL_DeleteContext(context_);
  if (window_) SDL_DestroyWindow(window_);
  SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

void SdlWindow::makeCurrent() { SDL_GL_MakeCurrent(window_, context_); }
void SdlWindow::swapBuffers() { SDL_GL_SwapWindow(window_); }

// SDL releases every key when the window loses the focus, so none sticks.
void SdlWindow::pumpEvents(ReturnMailbox& events) {
  for (SDL_Event event; SDL_PollEvent(&event);) {
    switch (event.type) {
      case SDL_QUIT: events.send(InputEvent::quit()); break;
      case SDL_KEYDOWN:
      case SDL_KEYUP:
        if (!event.key.repeat) sendKey(events, keyOf(event.key.keysym.scancode), event.type == SDL_KEYDOWN);
        if (request_.typing && event.type == SDL_KEYDOWN) pasteIfAsked(events, event.key.keysym);
        break;
      case SDL_TEXTINPUT:
        if (request_.typing) sendText(events, event.text.text);
        break;
      case SDL_MOUSEBUTTONDOWN:
      case SDL_MOUSEBUTTONUP:
        sendMotion(events, {event.button.x, event.button.y}, {0, 0});
        sendKey(events, keyOfButton(event.button.button), event.type == SDL_MOUSEBUTTONDOWN);
        break;
      case SDL_MOUSEMOTION:
        sendMotion(events, {event.motion.x, event.motion.y}, {event.motion.xrel, event.motion.yrel});
        break;
      case SDL_MOUSEWHEEL: events.send(InputEvent::wheel(event.wheel.preciseY)); break;
      case SDL_WINDOWEVENT: {
        const glm::ivec2 before = pictureSize_;
        measure();
        if (pictureSize_ != before) events.send(InputEvent::resize(pictureSize_.x, pictureSize_.y, pixelsPerPoint()));
        break;
      }
      case SDL_KEYMAPCHANGED: labels_.forget(); break;
      default: pads_.take(event, events); break;
    }
  }
  labels_.send(events, [](Key key) {
    const SDL_Keycode code = SDL_GetKeyFromScancode(static_cast<SDL_Scancode>(key));
    return (code & SDLK_SCANCODE_MASK) != 0 ? U'\0' : static_cast<char32_t>(code);
  });
}

void SdlWindow::apply(const WindowSettings& settings) {
  if (settings == settings_) return;
  if (settings.title != settings_.title) SDL_SetWindowTitle(window_, settings.title.c_str());
  if (settings.fullScreen != settings_.fullScreen)
    SDL_SetWindowFullscreen(window_, settings.fullScreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
  if (settings.vsync != settings_.vsync) SDL_GL_SetSwapInterval(settings.vsync ? 1 : 0);
  settings_ = settings;
  captureMouse();
}

void SdlWindow::apply(const UiWindowRequest& request) {
  constexpr SDL_SystemCursor kCursors[] = {SDL_SYSTEM_CURSOR_ARROW,  SDL_SYSTEM_CURSOR_IBEAM,
                                           SDL_SYSTEM_CURSOR_HAND,   SDL_SYSTEM_CURSOR_SIZEWE,
                                           SDL_SYSTEM_CURSOR_SIZENS, SDL_SYSTEM_CURSOR_SIZEALL};
  if (std::exchange(request_.freeMouse, request.freeMouse) != request.freeMouse) captureMouse();
  if (std::exchange(request_.typing, request.typing) != request.typing)
    request.typing ? SDL_StartTextInput() : SDL_StopTextInput();
  if (std::exchange(request_.copies, request.copies) != request.copies && !request.copied.empty())
    SDL_SetClipboardText(request.copied.c_str());
  if (std::exchange(request_.cursor, request.cursor) != request.cursor) {
    SDL_Cursor* old =
        std::exchange(cursor_, SDL_CreateSystemCursor(kCursors[static_cast<std::size_t>(request.cursor)]));
    SDL_SetCursor(cursor_);
    SDL_FreeCursor(old);
  }
}

bool SdlWindow::minimized() const { return (SDL_GetWindowFlags(window_) & SDL_WINDOW_MINIMIZED) != 0; }

int SdlWindow::frameRateLimit() const {
  if (!settings_.vsync && !minimized()) return 0;
  SDL_DisplayMode mode{};
  SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window_), &mode);
  return mode.refresh_rate > 0 ? mode.refresh_rate : 60;
}

void SdlWindow::measure() {
  glm::ivec2 points(1);
  SDL_GetWindowSize(window_, &points.x, &points.y);
  SDL_GL_GetDrawableSize(window_, &pictureSize_.x, &pictureSize_.y);
  pictureSize_ = glm::clamp(pictureSize_, 1, kMaxImageSize);
  pixelsPerPoint_ = Vec2(pictureSize_) / Vec2(glm::max(points, 1));
}

void SdlWindow::sendMotion(ReturnMailbox& events, glm::ivec2 position, glm::ivec2 motion) {
  if (std::exchange(pointer_, position) != position || motion != glm::ivec2(0))
    events.send(InputEvent::mouseMove(Vec2(position) * pixelsPerPoint_, Vec2(motion) * pixelsPerPoint_));
}

void SdlWindow::captureMouse() const {
  SDL_SetRelativeMouseMode(settings_.captureMouse && !request_.freeMouse ? SDL_TRUE : SDL_FALSE);
}

}  // namespace tercet::detail
