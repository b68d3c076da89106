#pragma once

#include "import/fbx/take.h"

namespace tercet::detail::fbx {

// Names each thing in the file that would change what is seen, and that we do not read.
void warnOfUnsupported(Document& document, const std::deque<Take>& takes);

}  // namespace tercet::detail::fbx
