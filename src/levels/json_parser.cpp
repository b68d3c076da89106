// The only file of this module that includes nlohmann-json, which is slow to compile.
#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "levels/json.h"

namespace tercet::detail {
namespace {

// Lets the tree's builder see how far the parser has read.
struct WatchedCursor {
  // NOLINTBEGIN(readability-identifier-naming)
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;
  // NOLINTEND(readability-identifier-naming)

  const char* at;
  const char** lastRead;

  reference operator*() const { return *(*lastRead = at); }
  WatchedCursor& operator++() {
    ++at;
    return *this;
  }
  bool operator==(const WatchedCursor& other) const { return at == other.at; }
};

class TreeBuilder final : public nlohmann::json_sax<nlohmann::json> {
 public:
  TreeBuilder(std::string_view text, int firstLine)
      : text_(text), lastRead_(text.data()), counted_(text.data()), line_(firstLine) {}

  Result<JsonValue> build(const std::string& file) && {
    const WatchedCursor begin{text_.data(), &lastRead_}, end{text_.data() + text_.size(), &lastRead_};
    const bool parsed = nlohmann::json::sax_parse(begin, end, this, nlohmann::json::input_format_t::json, true, true);
    if (!parsed) return Error{file, cause_, line()};
    // The parser takes a zero byte for the end.
    if (*lastRead_ == '\0') return Error{file, "holds a zero byte", line()};
    return std::move(root_);
  }

  bool null() override { return put({}); }
  bool boolean(bool value) override { return put(JsonValue::boolean(value)); }
  bool number_integer(number_integer_t value) override { return put(JsonValue::whole(value)); }
  bool number_unsigned(number_unsigned_t value) override { return putNumber(std::to_string(value)); }
  bool number_float(number_float_t, const string_t& written) override { return putNumber(written); }
  bool string(string_t& value) override { return put(JsonValue::string(value)); }
  bool binary(binary_t&) override { return false; }
  bool start_object(std::size_t) override { return open(JsonValue::object()); }
  bool start_array(std::size_t) override { return open(JsonValue::list()); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(string_t& name) override {
    key_ = name;
    keyLine_ = line();
    return true;
  }

  bool parse_error(std::size_t position, const std::string& token, const nlohmann::json::exception& error) override {
    return refuse(syntaxCause(position, token, error.what()));
  }

 private:
  // Of the character last read. After a number that is the one behind it, and a line's end belongs to its line.
  int line() {
    if (line_ > 0) line_ += static_cast<int>(std::count(std::exchange(counted_, lastRead_), lastRead_, '\n'));
    return line_;
  }

  bool refuse(std::string cause) {
    cause_ = std::move(cause);
    return false;
  }

  bool putNumber(std::string written) {
    std::ranges::replace(written, ',', '.');  // the parser puts in the locale's decimal point
    return put({.kind = JsonValue::Kind::Number, .text = std::move(written)});
  }

  bool put(JsonValue value) {
    if (++count_ > kMaxLevelJsonValues) return refuse(fmt::format("has more than {} JSON values", kMaxLevelJsonValues));
    const bool member = !open_.empty() && open_.back()->isObject();
    value.line = member ? keyLine_ : line();
    if (member) value.key = std::move(key_);
    latest_ = open_.empty() ? &(root_ = std::move(value)) : &open_.back()->items.emplace_back(std::move(value));
    return true;
  }

  bool open(JsonValue value) {
    if (open_.size() == kMaxLevelJsonDepth) {
      return refuse(fmt::format("its JSON is nested deeper than the limit of {}", kMaxLevelJsonDepth));
    }
    if (!put(std::move(value))) return false;
    open_.push_back(latest_);
    return true;
  }

  bool close() {
    open_.pop_back();
    return true;
  }

  // `message` reads "[id] parse error at ... - cause; last read: ...".
  std::string syntaxCause(std::size_t position, std::string_view token, std::string_view message) const {
    const auto says = [&](std::string_view words) { return message.find(words) != std::string_view::npos; };
    if (count_ == 0 && says("unexpected end of input")) return "is empty";
    if (says("number overflow")) return "holds a number that is too large";
    if (says("ill-formed UTF-8")) return "is not valid UTF-8; save it as UTF-8";
    if (position > text_.size() && !open_.empty()) {
      return fmt::format("ends before the {} of line {} is closed", open_.back()->isList() ? '[' : '{',
                         open_.back()->line);
    }
    const bool closes = says("unexpected ']'") || says("unexpected '}'");
    const std::size_t comma = token.rfind(',');
    if (closes && comma != std::string_view::npos && token.find(':', comma) == std::string_view::npos) {
      return fmt::format("has a comma before the closing {}; JSON allows none after the last item", *lastRead_);
    }
    if (says("invalid literal") && (*lastRead_ == '\'' || *lastRead_ == '\xe2')) {
      return "is not valid JSON: text goes between straight double quotes, as in \"door\"";
    }
    if (says("invalid literal")) {
      const std::string_view before = text_.substr(0, static_cast<std::size_t>(lastRead_ - text_.data()));
      const std::string_view rest = text_.substr(before.find_last_of(" \t\n,:[{") + 1, 40);
      return fmt::format("is not valid JSON: {} is not a finite number, true, false, null, or text in double quotes",
                         rest.substr(0, rest.find_first_of(" \t\n,:]}", 1)));
    }
    if (says("after backslash") || says("'\\u' must be")) {
      return R"(has a single \ in a text; write \\, or / in a path)";
    }
    if (const std::size_t dash = message.find(" - "); dash != std::string_view::npos) message.remove_prefix(dash + 3);
    const bool runsOn = !closes && (says("expected '}'") || says("expected ']'")) && says("unexpected");
    return fmt::format("is not valid JSON: {}{}", message.substr(0, message.find("; last read")),
                       runsOn ? ". Is a comma missing before it?" : "");
  }

  std::string_view text_;
  const char *lastRead_, *counted_;
  int line_, keyLine_ = 0;
  std::string key_, cause_;
  std::size_t count_ = 0;
  JsonValue root_;
  JsonValue* latest_ = nullptr;
  std::vector<JsonValue*> open_;
};

}  // namespace

Result<JsonValue> parseLevelJson(std::string_view text, const std::string& file, int firstLine) {
  return TreeBuilder(text, firstLine).build(file);
}

bool isUtf8(std::string_view text) {
  if (std::ranges::all_of(text, [](char c) { return static_cast<unsigned char>(c) < 0x80; })) return true;
  return static_cast<bool>(parseLevelJson(compactJson(JsonValue::string(text)), ""));
}

}  // namespace tercet::detail
