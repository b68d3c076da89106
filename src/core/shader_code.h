// A compiled shader pair, as effects/ makes it and gpu/ takes it, and the slots that both agree on.
#pragma once

#include <cstdint>
#include <vector>

namespace tercet::detail {

struct ShaderCode {
  std::vector<std::uint32_t> vertex, pixel;  // SPIR-V
};

inline constexpr std::uint32_t kFrameConstantsSlot = 0;
inline constexpr std::uint32_t kMaterialConstantsSlot = 1;
inline constexpr std::uint32_t kInstanceBufferSlot =
    7;  // Direct3D numbers it with the textures, so it comes after them
inline constexpr std::uint32_t kTextureSlots = 7;

// A vertex input's location is its VertexAttribute. The instance's number comes in at this one.
inline constexpr std::uint32_t kVertexAttributes = 7;
inline constexpr std::uint32_t kInstanceLocation = 15;

}  // namespace tercet::detail
