#include "platform/typed_text.h"

#include <bit>

namespace tercet::detail {

std::u32string typedCharacters(std::string_view utf8) {
  constexpr std::size_t kMostCharacters = 4096;
  std::u32string characters;
  char32_t character = 0;
  int awaited = 0;  // bytes
  for (std::size_t i = 0; i < utf8.size() && characters.size() < kMostCharacters; ++i) {
    const auto byte = static_cast<unsigned char>(utf8[i]);
    const int marks = std::countl_one(byte);
    if (marks == 1 && awaited == 0) continue;
    character = marks == 1 ? character << 6 | (byte & 0x3fu) : byte & 0x7fu >> marks;
    awaited = marks == 1 ? awaited - 1 : marks > 1 ? marks - 1 : 0;
    if (awaited == 0 && isTypable(character) && character <= 0x10ffff) characters += character;
  }
  return characters;
}

}  // namespace tercet::detail
