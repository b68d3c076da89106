#include "spatial/column_grid.h"

#include <bit>

namespace tercet::detail {
namespace {

// Where most boxes are and how large, by quartiles, which a few far or huge ones do not disturb.
struct Crowd {
  Vec3 middle{0}, spread{0}, boxSize{0};

  explicit Crowd(std::span<const TaggedBox> boxes) {
    constexpr std::size_t kSamples = 255;
    for (int axis = 0; axis < 3; ++axis) {
      std::array<float, kSamples> places{}, sizes{};
      std::size_t count = 0;
      for (std::size_t i = 0; i < std::min(kSamples, boxes.size()); ++i) {
        // A large prime step does not fall in with rows of a regular layout.
        const Aabb& box = boxes[i * std::uint64_t{2654435761} % boxes.size()].box;
        if (box.empty()) continue;
        places[count] = box.min[axis];
        sizes[count++] = box.max[axis] - box.min[axis];
      }
      std::ranges::sort(std::span(places).first(count));
      std::ranges::sort(std::span(sizes).first(count));
      middle[axis] = places[count / 2];
      boxSize[axis] = std::max(sizes[count / 2], 1e-4f);
      spread[axis] = std::max(2 * (places[count * 3 / 4] - places[count / 4]), boxSize[axis]);
    }
  }
};

}  // namespace

ColumnGrid::ColumnGrid(std::span<const TaggedBox> boxes) {
  const Crowd crowd(boxes);
  const Vec3 room = crowd.spread / crowd.boxSize;
  axis = room.x >= room.y && room.x >= room.z ? 0 : room.z >= room.y ? 2 : 1;
  const int first = (axis + 1) % 3, second = (axis + 2) % 3;
  u = static_cast<std::size_t>(first);
  v = static_cast<std::size_t>(second);

  // A box should have a few others beside it in its column, and seldom reach into the next one.
  constexpr float kBeside = 4, kNarrowest = 4;
  const float columns = std::max(static_cast<float>(boxes.size()) / room[axis] / kBeside, 1.0f);
  const float evenly = std::sqrt(room[first] * room[second] / columns);
  const float width = std::max({evenly, std::max(room[first], room[second]) / columns, kNarrowest});
  const auto cut = [&](int across) {
    const float cells = std::clamp(room[across] / width, 1.0f, 2048.0f);
    scale[across] = cells / crowd.spread[across];
    start[across] = crowd.middle[across] - 2 * crowd.spread[across];
    return std::bit_ceil(static_cast<std::uint32_t>(cells));
  };
  countU = cut(first);
  countV = cut(second);
}

}  // namespace tercet::detail
