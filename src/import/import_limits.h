// How an importer stops: when a file is bad, and when it asks for more time or memory than a model may have.
#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "assets/model_limits.h"

namespace tercet::detail {

// Thrown only inside this module; importModel() turns it into an Error.
struct Refusal {
  std::string cause;
  int line = 0;
};

template <class... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> cause, Args&&... args) {
  throw Refusal{fmt::format(cause, std::forward<Args>(args)...)};
}

inline constexpr int kMaxJsonDepth = 64;
inline constexpr std::size_t kMaxNameBytes = 1024;
inline constexpr std::size_t kMaxWarnings = 100;
inline constexpr Limit kJsonValueLimit{10'000'000, "JSON values"};
inline constexpr Limit kObjectLimit{1'000'000, "glTF objects"};
inline constexpr Limit kBufferLimit{10'000, "buffers"};
inline constexpr Limit kMorphTargetLimit{1'000'000, "morph targets, counting each primitive's"};
inline constexpr Limit kNumberLimit{1'000'000'000, "numbers to read, counting an accessor once for each use"};
inline constexpr Limit kZeroFilledLimit{16'000'000, "elements in accessors that have no bufferView"};
inline constexpr Limit kEncodedImageLimit{std::uint64_t{1} << 30, "bytes of encoded images"};
inline constexpr Limit kLinkedFileLimit{std::uint64_t{1} << 31, "bytes in the files that it refers to"};

// A running total, to be charged before the work that it stands for.
class Budget {
 public:
  explicit Budget(Limit limit) : limit_(limit) {}

  // Refuses the file when the total would pass the limit.
  void spend(std::uint64_t amount);

 private:
  Limit limit_;
  std::uint64_t spent_ = 0;
};

// Keeps each message once, and at most kMaxWarnings of them.
class Warnings {
 public:
  void add(std::string message);
  std::vector<std::string> take() { return std::move(messages_); }

 private:
  std::vector<std::string> messages_;
};

// Text from a file, short enough to quote in a message.
std::string excerpt(std::string_view text);

}  // namespace tercet::detail
