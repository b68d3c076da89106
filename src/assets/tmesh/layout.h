// The frame of a .tmesh: a header, a directory, the directory's checksum, and the sections that it lists.
#pragma once

#include <fmt/core.h>
#include <tercet/assets/mesh_model.h>

#include <array>
#include <bit>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>

namespace tercet::detail::tmesh {

static_assert(std::endian::native == std::endian::little && std::numeric_limits<float>::is_iec559,
              "numbers are copied as they are stored");
static_assert(sizeof(int) == 4 && sizeof(Vec2) == 8 && sizeof(Vec3) == 12 && sizeof(Vec4) == 16 &&
                  sizeof(Color) == 16 && sizeof(Mat4) == 64 && sizeof(JointWeight) == 8 && sizeof(Pixel) == 4,
              "arrays are copied as they are stored");

// The high byte and the line end show a transfer in text mode.
inline constexpr std::array<char, 8> kMagic = {'\x89', 'T', 'M', 'E', 'S', 'H', '\r', '\n'};
inline constexpr std::uint32_t kVersion = 1;
inline constexpr std::uint32_t kMaxSections = 8192;

// Packed images and repeated geometry unfold to at most this many times their bytes, so that a small file cannot ask
// for much memory.
inline constexpr std::size_t kMostExpansion = 1024;

using Tag = std::array<char, 4>;

struct Header {
  std::array<char, 8> magic = kMagic;
  std::uint32_t version = kVersion;
  std::uint32_t sections = 0;
};

struct SectionEntry {
  Tag tag{};
  std::uint32_t required = 1;  // 0 lets a reader that does not know the tag pass over the section
  std::uint64_t size = 0;
  std::uint64_t checksum = 0;
};

static_assert(sizeof(Header) == 16 && sizeof(SectionEntry) == 24);

// The checksum of all before it lies between these.
constexpr std::size_t directoryEnd(const Header& header) {
  return sizeof header + header.sections * sizeof(SectionEntry);
}
constexpr std::size_t firstSectionAt(const Header& header) { return directoryEnd(header) + sizeof(std::uint64_t); }

// Every field starts at a multiple of four bytes.
constexpr std::size_t paddingAfter(std::size_t bytes) { return (4 - bytes % 4) % 4; }

// Thrown only inside the reader, which turns it into an Error.
struct BadFile {
  std::string cause;
};

template <class... Args>
[[noreturn]] void reject(fmt::format_string<Args...> cause, Args&&... args) {
  throw BadFile{fmt::format(cause, std::forward<Args>(args)...)};
}

}  // namespace tercet::detail::tmesh
