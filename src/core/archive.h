// Plain values to bytes and back, the same on every machine. docs/saving.md has the encoding.
#pragma once

#include <tercet/core/bounds.h>
#include <tercet/core/color.h>

#include <array>
#include <bit>
#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tercet::detail {

// It either writes or reads, so one list of fields does for both: `archive(a, b, c)`. A struct joins in with a
// function `transfer(Archive&, T&)` beside it. Past the end it reads zeros, and is no longer sound().
class Archive {
 public:
  static Archive writingTo(std::string& bytes) { return Archive(&bytes, {}); }
  static Archive readingFrom(std::string_view bytes) { return Archive(nullptr, bytes); }

  bool reading() const { return out_ == nullptr; }
  bool sound() const { return sound_; }
  bool finished() const { return sound_ && rest_.empty(); }
  std::string_view rest() const { return rest_; }

  // Returns whether it is still sound.
  bool require(bool condition) {
    if (!condition) {
      sound_ = false;
      rest_ = {};
    }
    return sound_;
  }

  template <class... T>
  void operator()(T&... values) {
    (one(values), ...);
  }

  // A list whose items need more than the archive.
  template <class T, class Each>
  void list(std::vector<T>& items, const Each& each) {
    std::uint64_t count = items.size();
    one(count);
    if (reading()) items.clear();
    for (std::size_t i = 0; i < count && sound_; ++i) each(reading() ? items.emplace_back() : items[i]);
  }

  // Lowest byte first.
  void fixed(std::uint64_t& value, std::size_t size) {
    if (out_) {
      for (std::size_t i = 0; i < size; ++i) out_->push_back(static_cast<char>(value >> (8 * i)));
      return;
    }
    value = 0;
    if (!require(size <= rest_.size())) return;
    for (std::size_t i = 0; i < size; ++i) value |= std::uint64_t{static_cast<unsigned char>(rest_[i])} << (8 * i);
    rest_.remove_prefix(size);
  }

 private:
  Archive(std::string* out, std::string_view in) : out_(out), rest_(in) {}

  // Seven bits to a byte, lowest first. The top bit says that more follow.
  void one(std::uint64_t& value) {
    if (out_) {
      std::uint64_t left = value;
      for (; left >= 128; left >>= 7) out_->push_back(static_cast<char>(left | 128));
      return out_->push_back(static_cast<char>(left));
    }
    value = 0;
    for (int shift = 0; require(shift < 64); shift += 7) {
      std::uint64_t byte = 0;
      fixed(byte, 1);
      value |= (byte & 127) << shift;
      if (byte < 128) return;
    }
  }

  // One is added, so that kNone takes a single byte.
  void one(std::uint32_t& value) {
    std::uint64_t wide = std::uint32_t{value + 1};
    one(wide);
    require(wide >> 32 == 0);
    value = static_cast<std::uint32_t>(wide) - 1;
  }

  // The sign is the lowest bit.
  template <std::signed_integral T>
  void one(T& value) {
    const std::int64_t wide = value;
    std::uint64_t folded = static_cast<std::uint64_t>(wide) << 1 ^ static_cast<std::uint64_t>(wide >> 63);
    one(folded);
    value = static_cast<T>(folded >> 1 ^ (0 - (folded & 1)));
  }

  template <class T>
  requires(std::is_enum_v<T> || std::is_same_v<T, bool>) void one(T& value) {
    static_assert(sizeof(T) == 1);
    auto byte = static_cast<std::uint64_t>(value);
    fixed(byte, 1);
    value = static_cast<T>(byte);
  }

  void one(float& value) {
    std::uint64_t bits = std::bit_cast<std::uint32_t>(value);
    fixed(bits, 4);
    value = std::bit_cast<float>(static_cast<std::uint32_t>(bits));
  }

  void one(double& value) {
    auto bits = std::bit_cast<std::uint64_t>(value);
    fixed(bits, 8);
    value = std::bit_cast<double>(bits);
  }

  void one(std::string& text) {
    std::uint64_t size = text.size();
    one(size);
    if (out_) return void(out_->append(text));
    text = require(size <= rest_.size()) ? rest_.substr(0, static_cast<std::size_t>(size)) : "";
    rest_.remove_prefix(text.size());
  }

  void one(Vec2& v) { (*this)(v.x, v.y); }
  void one(Vec3& v) { (*this)(v.x, v.y, v.z); }
  void one(Quat& q) { (*this)(q.x, q.y, q.z, q.w); }
  void one(Color& c) { (*this)(c.r, c.g, c.b, c.a); }
  void one(Aabb& box) { (*this)(box.min, box.max); }

  template <class T>
  void one(std::vector<T>& items) {
    list(items, [this](T& item) { one(item); });
  }

  template <class T, std::size_t kCount>
  void one(std::array<T, kCount>& items) {
    for (T& item : items) one(item);
  }

  template <class T>
  void one(std::optional<T>& item) {
    bool present = item.has_value();
    one(present);
    if (reading()) item = present ? std::optional<T>(T{}) : std::nullopt;
    if (item) one(*item);
  }

  template <class T>
  requires requires(Archive& archive, T& value) { transfer(archive, value); }
  void one(T& value) { transfer(*this, value); }

  std::string* out_;
  std::string_view rest_;
  bool sound_ = true;
};

}  // namespace tercet::detail
