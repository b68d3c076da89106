#include "import/obj/obj_statements.h"

#include <algorithm>

#include "core/text.h"
#include "import/import_limits.h"

namespace tercet::detail {
namespace {

constexpr std::size_t kLongestObjStatement = std::size_t{1} << 24;  // bytes

bool isObjBlank(char c) { return c == ' ' || c == '\t'; }

std::string_view withoutOuterBlanks(std::string_view text) {
  while (!text.empty() && isObjBlank(text.front())) text.remove_prefix(1);
  // DOS programs end a text file with Ctrl+Z.
  while (!text.empty() && (isObjBlank(text.back()) || text.back() == '\x1a')) text.remove_suffix(1);
  return text;
}

std::string_view takeObjWord(std::string_view& text) {
  std::size_t length = 0;
  while (length < text.size() && !isObjBlank(text[length])) ++length;
  const std::string_view word = text.substr(0, length);
  while (length < text.size() && isObjBlank(text[length])) ++length;
  text.remove_prefix(length);
  return word;
}

}  // namespace

std::string_view ObjStatement::name() const {
  std::string_view result = withoutOuterBlanks(text.substr(0, std::min(text.find(" # "), text.find("\t# "))));
  if (result.size() > 1 && result.front() == '"' && result.find('"', 1) == result.size() - 1) {
    result = result.substr(1, result.size() - 2);
  }
  if (result.size() > kMaxNameBytes) reject(fmt::format("a name is longer than {} bytes", kMaxNameBytes));
  return result;
}

void ObjStatement::reject(const std::string& cause) const { throw Refusal{cause, line}; }

void ObjStatement::expectNumbers(std::size_t fewest, std::size_t most) const {
  for (const std::string_view word : words) {
    if (isObjNumber(word)) continue;
    const bool comma = word.find(',') != std::string_view::npos;
    reject(fmt::format("\"{}\" is not a number{}", excerpt(word),
                       comma ? "; write decimals with a point, and spaces between numbers" : ""));
  }
  if (words.size() < fewest) reject(fmt::format("\"{}\" needs {} numbers, but has {}", keyword, fewest, words.size()));
  if (words.size() > most) reject(fmt::format("\"{}\" takes at most {} numbers, not {}", keyword, most, words.size()));
}

bool isObjNumber(std::string_view word) {
  std::size_t at = 0;
  const auto skip = [&](char one, char other) {
    return at < word.size() && (word[at] == one || word[at] == other) && ++at;
  };
  const auto digits = [&] {
    const std::size_t first = at;
    while (at < word.size() && word[at] >= '0' && word[at] <= '9') ++at;
    return at - first;
  };
  skip('+', '-');
  std::size_t count = digits();
  if (skip('.', '.')) count += digits();
  if (count == 0) return false;
  if (skip('e', 'E')) {
    skip('+', '-');
    if (const std::size_t exponent = digits(); exponent == 0 || exponent > 4) return false;
  }
  return at == word.size();
}

const ObjStatement* ObjStatements::next() {
  while (!rest_.empty()) {
    std::string_view line = takeLine();
    if (line.empty() || line.front() == '#') continue;
    statement_.line = linesTaken_;
    if (line.back() == '\\') line = joinedWithFollowing(line);
    if (line.size() > kLongestObjStatement) {
      statement_.reject(fmt::format("a line is longer than {} MiB", kLongestObjStatement >> 20));
    }
    if (line.find('\0') != std::string_view::npos) statement_.reject("holds a zero byte, so it is damaged or not text");

    statement_.keyword = takeObjWord(line);
    for (char& c : statement_.keyword) c = foldCase(c);
    statement_.text = line;
    statement_.words.clear();
    for (line = line.substr(0, line.find('#')); !line.empty();) statement_.words.push_back(takeObjWord(line));
    if (!statement_.keyword.empty()) return &statement_;
  }
  return nullptr;
}

std::string_view ObjStatements::takeLine() {
  const std::size_t end = std::min(rest_.find('\n'), rest_.size());
  const std::string_view line = rest_.substr(0, end);
  rest_.remove_prefix(std::min(end + 1, rest_.size()));
  ++linesTaken_;
  return withoutOuterBlanks(line);
}

std::string_view ObjStatements::joinedWithFollowing(std::string_view line) {
  joined_ = line;
  while (joined_.ends_with('\\')) {
    joined_.back() = ' ';
    joined_ += takeLine();
  }
  return withoutOuterBlanks(joined_);
}

}  // namespace tercet::detail
