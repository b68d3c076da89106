#include "platform/wine/window_manager.h"

#include <X11/Xlib.h>
#include <X11/Xutil.h>

#include <chrono>
#include <thread>

namespace tercet::detail {
namespace {

// Wine maps it through a connection of its own, and would take an earlier mark for a stale one.
void waitUntilMapped(Display* display, Window window) {
  constexpr int kMostTries = 5000;
  XWindowAttributes attributes{};
  for (int i = 0; i < kMostTries && XGetWindowAttributes(display, window, &attributes); ++i) {
    if (attributes.map_state != IsUnmapped) return;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

}  // namespace

void standInForWindowManager(unsigned long window) {
  Display* display = XOpenDisplay(nullptr);
  if (!display) return;
  XWindowAttributes root{};
  XGetWindowAttributes(display, DefaultRootWindow(display), &root);
  if ((root.all_event_masks & SubstructureRedirectMask) == 0) {
    waitUntilMapped(display, window);
    const Atom property = XInternAtom(display, "WM_STATE", False);
    const long state[] = {NormalState, None};
    XChangeProperty(display, window, property, property, 32, PropModeReplace,
                    reinterpret_cast<const unsigned char*>(state), 2);
  }
  XCloseDisplay(display);
}

}  // namespace tercet::detail
