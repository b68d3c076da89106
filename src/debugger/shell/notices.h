// What the shell writes over the view.
#pragma once

#include "debugger/context.h"
#include "debugger/shell/layout.h"

namespace tercet::detail {

// Whose camera and input it is, the files that failed to reload, and the latest message.
void drawNotices(DebugContext& context, const Area& view, bool playing);

// False if the user cancels.
bool drawProgress(std::string_view what, float share);

}  // namespace tercet::detail
