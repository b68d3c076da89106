#pragma once

#include <tercet/core/result.h>

#include <string>
#include <vector>

namespace tercet::detail {

// A word, a number, a string or one mark.
struct HlslToken {
  std::string text;
  int line = 0;
};

// The source with its macros expanded, and without comments or directives; an error if it grows without measure.
// It is an upper bound on what a compiler sees: every branch of an #if is kept, and every definition of a macro.
Result<std::vector<HlslToken>> expandHlsl(const std::string& name, std::string_view source);

}  // namespace tercet::detail
