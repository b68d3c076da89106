#pragma once

#include <string>
#include <string_view>

namespace tercet::detail {

constexpr bool isTypable(char32_t character) { return character >= U' ' && character != 0x7f; }

// The characters of typed or pasted text that a field can take: the first 4,096, less control codes and broken bytes.
std::u32string typedCharacters(std::string_view utf8);

}  // namespace tercet::detail
