#pragma once

namespace tercet::detail {

// The list of keys, over everything else. Call it in every frame.
void drawHelp(bool opens);

}  // namespace tercet::detail
