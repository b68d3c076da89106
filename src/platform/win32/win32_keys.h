#pragma once

#include <tercet/frame/key.h>

namespace tercet::detail {

// From a keyboard's scan code of set 1, which names a place and not a letter. `extended` is its E0 prefix.
Key keyOfScanCode(unsigned code, bool extended);

}  // namespace tercet::detail
