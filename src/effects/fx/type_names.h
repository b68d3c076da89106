#pragma once

#include <optional>
#include <string_view>

#include "effects/fx/type.h"

namespace tercet::detail::fx {

// The built-in type that goes by `word`, in any letter case. Base::Other is one that the engine lacks.
std::optional<Type> builtInType(std::string_view word);

}  // namespace tercet::detail::fx
