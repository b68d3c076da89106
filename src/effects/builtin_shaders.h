// The text of the files in shaders/, which the build puts into the library.
#pragma once

#include <string_view>

namespace tercet::detail {

// Empty if there is no such file. The name may be in any letter case.
std::string_view builtinShader(std::string_view name);

}  // namespace tercet::detail
