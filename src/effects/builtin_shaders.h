// The text of the files in shaders/, which the build puts into the library.
#pragma once

#include <string_view>

namespace tercet::detail {

extern const std::string_view kTercetHlsli, kLitHlsl, kUnlitHlsl, kPlaceholderHlsl;

}  // namespace tercet::detail
