#pragma once

#include <cstdint>

namespace tercet {

enum class VertexAttribute : std::uint8_t { Position, Normal, Tangent, Uv0, Uv1, Color };

// Which attributes a vertex has.
struct VertexLayout {
  std::uint32_t bits = 0;

  bool has(VertexAttribute attribute) const { return (bits >> static_cast<unsigned>(attribute) & 1) != 0; }
  void add(VertexAttribute attribute) { bits |= 1u << static_cast<unsigned>(attribute); }

  bool operator==(const VertexLayout&) const = default;
};

}  // namespace tercet
