// The text encoding: `Name: value, value { children }`, with `*count { a: numbers }` for an array.
#include <charconv>

#include "import/fbx/arrays.h"
#include "import/fbx/record.h"

namespace tercet::detail::fbx {
namespace {

std::optional<std::int64_t> parseInteger(std::string_view word) {
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  return error == std::errc() && end == word.data() + word.size() ? std::optional(number) : std::nullopt;
}

class AsciiParser {
 public:
  explicit AsciiParser(std::string_view text) : text_(text) {}

  RecordTree parse() {
    RecordTree tree;
    while (skipBlanks()) {
      tree.root.children.push_back(readRecord(1));
      const Record& section = tree.root.children.back();
      if (section.name != "FBXHeaderExtension") continue;
      tree.version = section["FBXVersion"].integer();
      checkVersion(tree.version);  // at once, since other versions have other syntax
    }
    if (tree.version == 0) refuse("has no FBXHeaderExtension, so it is not FBX 7");
    return tree;
  }

 private:
  [[noreturn]] void stop(std::string cause) const { throw Refusal{std::move(cause), line_}; }

  char next() const { return at_ < text_.size() ? text_[at_] : '\0'; }

  void moveTo(std::size_t position) {
    for (; at_ < position; ++at_) {
      const char c = text_[at_];
      if (c == '\n' || (c == '\r' && text_.substr(at_ + 1, 1) != "\n")) ++line_;
    }
  }

  // Comments too. False at the end of the file.
  bool skipBlanks() {
    while (at_ < text_.size()) {
      if (next() == ';') {
        at_ = std::min(text_.find_first_of("\r\n", at_), text_.size());
      } else if (static_cast<unsigned char>(next()) <= ' ') {
        moveTo(at_ + 1);
      } else {
        return true;
      }
    }
    return false;
  }

  bool accept(char wanted) {
    if (!skipBlanks() || next() != wanted) return false;
    ++at_;
    return true;
  }

  std::string_view peekWord() const {
    constexpr std::string_view kPunctuation = ",:;{}\"";
    std::size_t end = at_;
    while (end < text_.size() && static_cast<unsigned char>(text_[end]) > ' ' &&
           kPunctuation.find(text_[end]) == std::string_view::npos) {
      ++end;
    }
    return text_.substr(at_, end - at_);
  }

  bool atName() const { return text_.substr(at_ + peekWord().size(), 1) == ":"; }

  Record readRecord(int depth) {
    if (depth > kMaxRecordDepth) stop(fmt::format("is over the limit of {} levels of records", kMaxRecordDepth));
    Record record{.name = peekWord(), .line = line_};
    if (record.name.empty() || !atName()) {
      const std::string_view found = record.name.empty() ? text_.substr(at_, 1) : record.name;
      stop(fmt::format("has \"{}\" where a name and a colon should be", excerpt(cleanText(found))));
    }
    records_.spend(1);
    at_ += record.name.size() + 1;
    readValues(record);
    if (!accept('{')) return record;
    while (!accept('}')) {
      if (!skipBlanks()) refuseAt(record, "is cut short: {} is never closed", excerpt(cleanText(record.name)));
      record.children.push_back(readRecord(depth + 1));
    }
    return record;
  }

  void readValues(Record& record) {
    accept(',');  // embedded files start with one
    do {
      if (!skipBlanks() || next() == '{' || next() == '}' || next() == ',' || atName()) return;
      values_.spend(1);
      record.values.push_back(readValue());
    } while (accept(','));
  }

  Value readValue() {
    if (accept('"')) return readUpTo('"', "a string");
    const std::string_view word = peekWord();
    at_ += word.size();
    if (word.starts_with('*')) return readArray(word.substr(1));
    if (const std::optional<std::int64_t> whole = parseInteger(word)) return *whole;
    if (const std::optional<double> real = parseNumber(word)) return *real;
    if (word.find_first_of("+-.0123456789") == 0) stop(fmt::format("\"{}\" is not a number", excerpt(cleanText(word))));
    return word;
  }

  std::string_view readUpTo(char closer, std::string_view what) {
    const std::size_t start = at_, end = text_.find(closer, at_);
    if (end == std::string_view::npos) stop(fmt::format("is cut short: {} is never closed", what));
    moveTo(end + 1);
    return text_.substr(start, end - start);
  }

  Array readArray(std::string_view length) {
    const std::optional<std::int64_t> stated = parseInteger(length);
    if (!stated || *stated < 0 || !accept('{')) stop("has an array that does not start as \"*length {\"");
    if (skipBlanks() && atName()) at_ += peekWord().size() + 1;
    const std::string_view numbers = readUpTo('}', "an array");
    const auto count = static_cast<std::uint64_t>(*stated);
    if (count > (numbers.size() + 1) / 2) stop(fmt::format("has an array too short for its {} numbers", count));
    if (count > kMaxArrayLength) stop(fmt::format("is over the limit of {} numbers in an array", kMaxArrayLength));
    return {.bytes = numbers, .count = static_cast<std::uint32_t>(count)};
  }

  std::string_view text_;
  std::size_t at_ = 0;
  int line_ = 1;
  Budget records_{kRecordLimit}, values_{kValueLimit};
};

}  // namespace

RecordTree parseAscii(std::string_view text) { return AsciiParser(text).parse(); }

}  // namespace tercet::detail::fbx
