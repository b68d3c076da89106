#include "spatial/loose_tree.h"

#include <algorithm>

namespace tercet {

std::unique_ptr<Partition> makeOctree() { return std::make_unique<detail::LooseTree>(true); }
std::unique_ptr<Partition> makeQuadtree() { return std::make_unique<detail::LooseTree>(false); }

namespace detail {
namespace {

constexpr std::size_t kDivideAt = 48;
constexpr double kSmallestHalf = 1.0 / 64;  // metres
constexpr double kFirstHalf = 64;
constexpr float kFarthestCenter = 1e9f;  // centres beyond it count as being there, which bounds the tree's depth

double largest(glm::dvec3 v) { return std::max({v.x, v.y, v.z}); }

}  // namespace

void LooseTree::place(std::span<const PartitionItem> items) {
  for (const auto& [id, box] : items) {
    boxes_.reserve(std::size_t{id} + 1);
    boxes_[id].box = box;
    std::uint32_t cell = boxes_[id].home;
    if (cell != kNone && covers(cells_[cell], box) && !sinks(cells_[cell], box)) {
      for (; cell != kNone && !cells_[cell].bounds.contains(box); cell = cells_[cell].parent)
        cells_[cell].bounds.add(box);
      continue;
    }
    if (cell != kNone) remove(id);
    coverWithRoot(box);
    insert(id, root_);
  }
}

void LooseTree::remove(std::uint32_t id) {
  const std::uint32_t cell = std::exchange(boxes_[id].home, kNone);
  std::vector<std::uint32_t>& ids = cells_[cell].ids;
  ids[boxes_[id].index] = ids.back();
  boxes_[ids.back()].index = boxes_[id].index;
  ids.pop_back();
  prune(cell);
}

void LooseTree::cull(const Frustum& frustum, std::vector<std::uint32_t>& ids) const {
  if (root_ != kNone) query(FrustumFilter(frustum), root_, false, ids);
}

void LooseTree::overlap(const Aabb& region, std::vector<std::uint32_t>& ids) const {
  if (root_ != kNone) query(RegionFilter(region), root_, false, ids);
}

template <class Filter>
void LooseTree::query(const Filter& filter, std::uint32_t index, bool inside, std::vector<std::uint32_t>& ids) const {
  const Cell& cell = cells_[index];
  const Side side = inside ? Side::Inside : filter.classify(cell.bounds);
  if (side == Side::Outside) return;
  if (side == Side::Inside) {
    ids.insert(ids.end(), cell.ids.begin(), cell.ids.end());
  } else {
    filter.appendTouching(cell.ids, boxes_, ids);
  }
  for (const std::uint32_t child : cell.children) {
    if (child != kNone) query(filter, child, side == Side::Inside, ids);
  }
}

glm::dvec3 LooseTree::offsetFrom(const Cell& cell, Vec3 point) const {
  return (glm::dvec3(glm::clamp(point, -kFarthestCenter, kFarthestCenter)) - cell.center) * divided_;
}

bool LooseTree::covers(const Cell& cell, const Aabb& box) const {
  return largest(glm::abs(offsetFrom(cell, box.center()))) <= cell.half;
}

bool LooseTree::sinks(const Cell& cell, const Aabb& box) const {
  return cell.divided && largest(glm::dvec3(box.size()) * divided_) <= cell.half;
}

unsigned LooseTree::octantOf(const Cell& cell, Vec3 point) const {
  const glm::dvec3 offset = offsetFrom(cell, point);
  return (offset.x > 0 ? 1u : 0u) | (offset.y > 0 ? 2u : 0u) | (offset.z > 0 ? 4u : 0u);
}

glm::dvec3 LooseTree::octantDirection(unsigned octant) const {
  return glm::dvec3(octant & 1 ? 1 : -1, octant & 2 ? 1 : -1, octant & 4 ? 1 : -1) * divided_;
}

std::uint32_t LooseTree::addCell(glm::dvec3 center, double half, std::uint32_t parent) {
  const std::uint32_t index = cells_.add();
  cells_[index].center = center;
  cells_[index].half = half;
  cells_[index].parent = parent;
  return index;
}

void LooseTree::coverWithRoot(const Aabb& box) {
  if (root_ == kNone) root_ = addCell(glm::dvec3(0), kFirstHalf, kNone);
  while (!covers(cells_[root_], box)) {
    const std::uint32_t old = root_;
    const unsigned toward = octantOf(cells_[old], box.center());
    root_ = addCell(cells_[old].center + octantDirection(toward) * cells_[old].half, 2 * cells_[old].half, kNone);
    cells_[root_].divided = true;
    cells_[root_].bounds = cells_[old].bounds;
    cells_[root_].children[toward ^ (divided_.y > 0 ? 7 : 5)] = old;
    cells_[old].parent = root_;
  }
}

void LooseTree::insert(std::uint32_t id, std::uint32_t from) {
  PlacedBox& placed = boxes_[id];
  std::uint32_t at = from;
  for (cells_[at].bounds.add(placed.box); sinks(cells_[at], placed.box); cells_[at].bounds.add(placed.box)) {
    const unsigned octant = octantOf(cells_[at], placed.box.center());
    if (cells_[at].children[octant] == kNone) {
      const double half = cells_[at].half / 2;
      const std::uint32_t child = addCell(cells_[at].center + octantDirection(octant) * half, half, at);
      cells_[at].children[octant] = child;
    }
    at = cells_[at].children[octant];
  }
  placed.home = at;
  placed.index = static_cast<std::uint32_t>(cells_[at].ids.size());
  cells_[at].ids.push_back(id);
  if (!cells_[at].divided && cells_[at].ids.size() >= kDivideAt && cells_[at].half > kSmallestHalf) divide(at);
}

void LooseTree::divide(std::uint32_t cell) {
  cells_[cell].divided = true;
  for (const std::uint32_t id : std::exchange(cells_[cell].ids, {})) insert(id, cell);
}

// Removes the cell, and those above it, for as long as they hold nothing.
void LooseTree::prune(std::uint32_t cell) {
  while (cell != kNone && cells_[cell].ids.empty() && std::ranges::count(cells_[cell].children, kNone) == 8) {
    const std::uint32_t parent = cells_[cell].parent;
    (parent == kNone ? root_ : *std::ranges::find(cells_[parent].children, cell)) = kNone;
    cells_.remove(cell);
    cell = parent;
  }
}

void LooseTree::cells(const Frustum& frustum, std::vector<PartitionCell>& found) const {
  if (root_ != kNone) appendCells(frustum, root_, found);
}

void LooseTree::appendCells(const Frustum& frustum, std::uint32_t index, std::vector<PartitionCell>& found) const {
  const Cell& cell = cells_[index];
  if (!frustum.touches(cell.bounds)) return;
  if (!cell.ids.empty()) found.push_back({cell.bounds, static_cast<std::uint32_t>(cell.ids.size())});
  for (const std::uint32_t child : cell.children) {
    if (child != kNone) appendCells(frustum, child, found);
  }
}

std::size_t LooseTree::heldBytes() const {
  std::size_t bytes = heldBy(cells_, boxes_);
  for (std::uint32_t index = 0; index < cells_.size(); ++index) bytes += heldBy(cells_[index].ids);
  return bytes;
}

bool LooseTree::validate(std::uint32_t index) const {
  const Cell& cell = cells_[index];
  for (std::uint32_t i = 0; i < cell.ids.size(); ++i) {
    const PlacedBox& placed = boxes_[cell.ids[i]];
    if (placed.home != index || placed.index != i || !cell.bounds.contains(placed.box)) return false;
  }
  return std::ranges::all_of(cell.children, [&](std::uint32_t child) {
    return child == kNone ||
           (cells_[child].parent == index && cell.bounds.contains(cells_[child].bounds) && validate(child));
  });
}

}  // namespace detail
}  // namespace tercet
