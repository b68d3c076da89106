#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace tercet::detail::fx {

// A place in the source, with its file as a number.
struct Spot {
  std::uint32_t file = 0;
  int line = 0, column = 0;
};

// Thrown within the front end; readEffect() and compilePass() make an Error of it.
struct Failure {
  Spot spot{};
  std::string cause{};
  bool lacking = false;  // the file is right, and the engine lacks the feature
};

enum class TokenKind : std::uint8_t { Word, Number, String, Mark, End };

struct Token {
  TokenKind kind = TokenKind::End;
  std::string text{};  // a string keeps its quotes
  Spot spot{};
  bool spaced = false;  // something blank comes before it
  bool startsLine = false;
  bool spent = false;  // it named a macro within that macro, and is never expanded

  bool is(std::string_view other) const { return text == other; }
  bool isWord() const { return kind == TokenKind::Word; }
};
using Tokens = std::vector<Token>;

// Any byte that begins nothing else is a mark, since assembly and what #if leaves out may hold anything.
Tokens readTokens(std::string_view text, std::uint32_t file);

// Each comment becomes a space. A text with one that is never closed comes back whole, for readTokens() to refuse.
std::string withoutComments(std::string_view text);

// Semantics are kept so, since their letter case means nothing.
std::string inCapitals(std::string text);

}  // namespace tercet::detail::fx
