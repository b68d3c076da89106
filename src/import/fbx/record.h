// The tree that both encodings of FBX describe. It points into the file's bytes, which must outlive it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "import/fbx/fbx_limits.h"

namespace tercet::detail::fbx {

// Numbers still as the file holds them: only the arrays that are used get decoded.
struct Array {
  std::string_view bytes{};
  std::uint32_t count = 0;
  char type = 0;  // a binary file's letter for the element, or 0 for text
  bool deflated = false;
  bool bigEndian = false;
};

using Value = std::variant<std::int64_t, double, std::string_view, Array>;

struct Record {
  std::string_view name{};
  std::vector<Value> values{};
  std::vector<Record> children{};
  int line = 0;  // 0 in a binary file

  // The first child of that name, or an empty record.
  const Record& operator[](std::string_view child) const;
  explicit operator bool() const { return !name.empty(); }

  // A value that is absent or of another type gives the fallback. A number that is not finite is refused.
  std::int64_t integer(std::size_t index = 0, std::int64_t fallback = 0) const;
  double number(std::size_t index = 0, double fallback = 0) const;
  std::string_view text(std::size_t index = 0) const;
};

struct RecordTree {
  Record root{};
  std::int64_t version = 0;  // 7400 for FBX 7.4
  bool binary = false;
};

inline constexpr std::string_view kBinaryMagic = "Kaydara FBX Binary";

RecordTree parseBinary(std::string_view bytes);
RecordTree parseAscii(std::string_view text);

// Refuses all but FBX 7.
void checkVersion(std::int64_t version);

// A name from a file as valid UTF-8 of a bounded length.
std::string cleanText(std::string_view text);

template <class... Args>
[[noreturn]] void refuseAt(const Record& record, fmt::format_string<Args...> cause, Args&&... args) {
  throw Refusal{fmt::format(cause, std::forward<Args>(args)...), record.line};
}

}  // namespace tercet::detail::fbx
