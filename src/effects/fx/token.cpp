#include "effects/fx/token.h"

#include <algorithm>
#include <utility>

namespace tercet::detail::fx {
namespace {

constexpr std::string_view kLongMarks[] = {"<<=", ">>=", "...", "##", "::", "++", "--", "+=", "-=", "*=", "/=", "%=",
                                           "&=",  "|=",  "^=",  "<<", ">>", "<=", ">=", "==", "!=", "&&", "||"};

bool isDigit(char c) { return c >= '0' && c <= '9'; }
bool isLetter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }
bool isAscii(char c) { return static_cast<unsigned char>(c) < 0x80; }
bool continuesCharacter(char c) { return (static_cast<unsigned char>(c) & 0xC0) == 0x80; }

class Lexer {
 public:
  Lexer(std::string_view text, std::uint32_t file) : text_(text), spot_{file, 1, 1} {}

  Tokens run() {
    Tokens tokens;
    bool spaced = false, startsLine = true;
    while (!text_.empty()) {
      if (const std::size_t blank = blankLength(); blank > 0) {
        spaced = true;
        startsLine |= text_[0] == '\n';
        advance(blank);
        continue;
      }
      const auto [kind, length] = measure();
      tokens.push_back({kind, std::string(text_.substr(0, length)), spot_, std::exchange(spaced, false),
                        std::exchange(startsLine, false)});
      advance(length);
    }
    return tokens;
  }

  std::string uncommented() {
    std::string kept;
    while (!text_.empty()) {
      const std::size_t blank = blankLength();
      const std::size_t length = blank > 0 ? blank : measure().second;
      const bool isComment = blank > 0 && text_[0] == '/';
      kept += isComment ? std::string_view(" ") : text_.substr(0, length);
      advance(length);
    }
    return kept;
  }

 private:
  char at(std::size_t index) const { return index < text_.size() ? text_[index] : '\0'; }

  void advance(std::size_t length) {
    for (const char c : text_.substr(0, length)) {
      spot_.line += c == '\n';
      spot_.column = c == '\n' ? 1 : spot_.column + !continuesCharacter(c);
    }
    text_.remove_prefix(length);
  }

  std::size_t blankLength() const {
    const char first = text_[0];
    if (first == ' ' || (first >= '\t' && first <= '\r') || first == '\x1a' || first == '\0') return 1;
    if (first == '/') return at(1) == '/' ? lineCommentLength() : at(1) == '*' ? blockCommentLength() : 0;
    if (first == '\\') {
      const std::size_t end = text_.find_first_not_of(" \t", 1);
      return at(end) == '\n' ? end + 1 : 0;
    }
    if (isAscii(first)) return 0;
    // A no-break space, as pasted from a page, and a byte order mark, as left by joining files.
    return text_.starts_with("\xC2\xA0") ? 2 : text_.starts_with("\xEF\xBB\xBF") ? 3 : 0;
  }

  // In Shift JIS the second byte of a character can be a backslash, which joins no lines.
  std::size_t lineCommentLength() const {
    std::size_t end = text_.find('\n');
    while (end != text_.npos && text_[end - 1] == '\\' && isAscii(text_[end - 2])) end = text_.find('\n', end + 1);
    return std::min(end, text_.size());
  }

  std::size_t blockCommentLength() const {
    const std::size_t end = text_.find("*/", 2);
    if (end == text_.npos) throw Failure{spot_, "this comment is never closed"};
    return end + 2;
  }

  std::size_t pastWord(std::size_t index) const {
    while (isLetter(at(index)) || isDigit(at(index))) ++index;
    return index;
  }

  std::size_t pastDigits(std::size_t index) const {
    while (isDigit(at(index))) ++index;
    return index;
  }

  std::size_t numberLength() const {
    std::size_t end = pastDigits(0);
    const bool swizzle = std::string_view("xr").find(at(end + 1)) != text_.npos;  // as in 1.xxx
    if (at(end) == '.' && !swizzle) end = at(end + 1) == '#' ? end + 2 : pastDigits(end + 1);
    if ((at(end) == 'e' || at(end) == 'E') && (at(end + 1) == '-' || at(end + 1) == '+')) end += 2;
    return pastWord(end);
  }

  // A quote that is not closed on its line is a mark.
  std::pair<TokenKind, std::size_t> measureString() {
    if (spot_.line == unclosedLine_) return {TokenKind::Mark, 1};
    std::size_t end = 1, quote = 0;
    for (; end < text_.size() && text_[end] != '\n'; ++end) {
      if (text_[end] == '"') return {TokenKind::String, end + 1};
      if (text_[end] == '\\' && at(++end) == '"') quote = end;
    }
    if (quote > 0) return {TokenKind::String, quote + 1};  // a folder's name, which ends in a backslash
    unclosedLine_ = spot_.line;
    return {TokenKind::Mark, 1};
  }

  std::pair<TokenKind, std::size_t> measure() {
    const char first = text_[0];
    if (isLetter(first)) return {TokenKind::Word, pastWord(0)};
    if (isDigit(first) || (first == '.' && isDigit(at(1)))) return {TokenKind::Number, numberLength()};
    if (first == '"') return measureString();
    for (const std::string_view mark : kLongMarks) {
      if (mark[0] == first && text_.starts_with(mark)) return {TokenKind::Mark, mark.size()};
    }
    std::size_t length = 1;
    while (!isAscii(first) && continuesCharacter(at(length))) ++length;
    return {TokenKind::Mark, length};
  }

  std::string_view text_;
  Spot spot_;
  int unclosedLine_ = 0;
};

}  // namespace

Tokens readTokens(std::string_view text, std::uint32_t file) { return Lexer(text, file).run(); }

std::string withoutComments(std::string_view text) {
  try {
    return Lexer(text, 0).uncommented();
  } catch (const Failure&) {
    return std::string(text);
  }
}

std::string inCapitals(std::string text) {
  for (char& c : text) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  return text;
}

}  // namespace tercet::detail::fx
