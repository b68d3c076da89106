#pragma once

namespace tercet::detail {

// Wine ignores changes to a window's size until a window manager has marked it as shown. On a display that has none,
// such as a bare Xvfb, this marks it. The argument is the X window's id.
void standInForWindowManager(unsigned long window);

}  // namespace tercet::detail
