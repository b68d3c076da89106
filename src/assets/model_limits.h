// The most that a model of any format may hold. docs/importing.md lists them.
#pragma once

#include <cstdint>
#include <string_view>

namespace tercet::detail {

struct Limit {
  std::uint64_t most;
  std::string_view what;
};

inline constexpr Limit kNodeLimit{250'000, "nodes"};
inline constexpr Limit kMaterialLimit{50'000, "materials"};
inline constexpr Limit kImageLimit{10'000, "images"};
inline constexpr Limit kPixelLimit{std::uint64_t{1} << 29, "pixels in its textures"};
inline constexpr Limit kDetailLevelLimit{7, "detail levels in a part"};
inline constexpr Limit kPartLimit{1'000'000, "primitives, counting a mesh once for each node that uses it"};
inline constexpr Limit kVertexLimit{30'000'000, "vertices, counting a mesh once for each node that uses it"};
inline constexpr Limit kIndexLimit{150'000'000, "indices, counting a mesh once for each node that uses it"};
inline constexpr Limit kDeformerLimit{4'000'000,
                                      "joints and morph targets, counting them once for each node that uses them"};
inline constexpr Limit kInfluenceLimit{
    250'000'000, "joint weights and morph offsets, counting a mesh once for each node that uses it"};

}  // namespace tercet::detail
