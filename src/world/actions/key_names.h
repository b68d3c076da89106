#pragma once

#include <tercet/frame/key.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tercet::detail {

// For files: as the enum spells it, or such as "Key100" for a key that it lacks. Reading ignores letter case.
std::string keyName(Key key);
std::optional<Key> keyNamed(std::string_view name);
std::vector<std::string> allKeyNames();

// For players. `printed` is what their layout has on the key, or 0.
std::string keyLabel(Key key, char32_t printed, PadStyle style);

}  // namespace tercet::detail
