// The colours, in sRGB, of what the debugger draws in the view and of their legend.
#pragma once

#include <cstdint>

namespace tercet::detail {

inline constexpr std::uint32_t kMeshBoundsColor = 0x62e08b, kGroupBoundsColor = 0x5b9dff, kLightBoundsColor = 0xf0d264;
inline constexpr std::uint32_t kCulledColor = 0xff5f5f, kCellColor = 0xb98bff, kFrustumColor = 0xffffff;
inline constexpr std::uint32_t kSolidColor = 0x4fe0e6, kTriggerColor = 0xf573c0;

}  // namespace tercet::detail
