// The fixed choices of a draw that assets state and devices obey.
#pragma once

#include <compare>
#include <cstdint>

namespace tercet {

// Bit flags: combine them with |, remove them with & ~, and test them with has().
enum class RenderState : std::uint32_t {
  None = 0,
  DepthTest = 1,
  DepthWrite = 2,
  AlphaBlend = 4,     // drawn back to front, after everything opaque
  AdditiveBlend = 8,  // likewise; it wins over AlphaBlend
  TwoSided = 16,
  Opaque = DepthTest | DepthWrite,
  Transparent = DepthTest | AlphaBlend,
};

constexpr RenderState operator|(RenderState a, RenderState b) {
  return static_cast<RenderState>(static_cast<std::uint32_t>(a) | static_cast<std::uint32_t>(b));
}
constexpr RenderState operator&(RenderState a, RenderState b) {
  return static_cast<RenderState>(static_cast<std::uint32_t>(a) & static_cast<std::uint32_t>(b));
}
constexpr RenderState operator~(RenderState a) { return static_cast<RenderState>(~static_cast<std::uint32_t>(a)); }

// Whether `states` holds any of `flags`.
constexpr bool has(RenderState states, RenderState flags) { return (states & flags) != RenderState::None; }

enum class Topology : std::uint8_t { Triangles, Lines, Points };

enum class Wrap : std::uint8_t { Repeat, Clamp, Mirror };

struct Sampling {
  Wrap wrapU = Wrap::Repeat;
  Wrap wrapV = Wrap::Repeat;
  bool smooth = true;  // false shows square texels
  bool mipmaps = true;

  auto operator<=>(const Sampling&) const = default;  // NOLINT(modernize-use-nullptr): clang-tidy 14 misreads it
};

}  // namespace tercet
