#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/text.h"

namespace tercet::detail {

using Words = std::span<const std::string_view>;

bool isAmong(std::string_view word, Words words);

// In double quotes, and cut short if it is long.
std::string inQuotes(std::string_view text);

// ` Did you mean "box"? <lead>: box, sphere.` Either part may be missing.
std::string advice(std::string_view wrong, Words right, std::string_view lead = {});

}  // namespace tercet::detail
