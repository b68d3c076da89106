#include "spatial/box_tree.h"

#include <algorithm>
#include <array>

namespace tercet::detail {
namespace {

using TreeNode = BoxTree::Node;
constexpr std::uint32_t kNodeWidth = TreeNode::kWidth;

// Half its area, and a little of its length so that boxes with no area can still be compared.
float girth(const Aabb& box) {
  const Vec3 size = box.size();
  return size.x * size.y + size.y * size.z + size.z * size.x + 1e-3f * (size.x + size.y + size.z);
}

Aabb joined(Aabb a, const Aabb& b) {
  a.add(b);
  return a;
}

auto alongAxis(int axis) {
  return [axis](const BoxTree::Item& a, const BoxTree::Item& b) {
    return a.box.min[axis] + a.box.max[axis] < b.box.min[axis] + b.box.max[axis];
  };
}

int widestAxis(std::span<const BoxTree::Item> items) {
  Aabb centers;
  for (const BoxTree::Item& item : items) centers.add(item.box.min * 0.5f + item.box.max * 0.5f);
  const Vec3 size = centers.size();
  return size.x >= size.y && size.x >= size.z ? 0 : size.z >= size.y ? 2 : 1;
}

// Cuts `items` into `count` compact groups of nearly equal size.
void formGroups(std::span<BoxTree::Item> items, std::size_t count, FunctionRef<void(std::span<BoxTree::Item>)> take) {
  if (count == 1) return take(items);
  const std::size_t cut = items.size() * (count / 2) / count;
  std::ranges::nth_element(items, items.begin() + static_cast<std::ptrdiff_t>(cut), alongAxis(widestAxis(items)));
  formGroups(items.first(cut), count / 2, take);
  formGroups(items.subspan(cut), count - count / 2, take);
}

// Orders the children of a node that is too full, and says how many stay in it.
std::size_t chooseSplit(std::array<BoxTree::Item, kNodeWidth + 1>& children) {
  constexpr std::size_t kFewest = 3;
  std::ranges::sort(children, alongAxis(widestAxis(children)));
  std::size_t best = kFewest;
  float lowest = std::numeric_limits<float>::infinity();
  for (std::size_t cut = kFewest; cut + kFewest <= children.size(); ++cut) {
    Aabb halves[2];
    for (std::size_t i = 0; i < children.size(); ++i) halves[i < cut ? 0 : 1].add(children[i].box);
    if (const float cost = girth(halves[0]) + girth(halves[1]); cost < lowest) {
      lowest = cost;
      best = cut;
    }
  }
  return best;
}

std::uint32_t laneThatGrowsLeast(const TreeNode& node, std::uint32_t count, const Aabb& box) {
  std::uint32_t best = 0;
  std::pair<float, float> lowest{std::numeric_limits<float>::infinity(), 0};
  for (std::uint32_t lane = 0; lane < count; ++lane) {
    const Aabb now = node.box(lane);
    const std::pair cost{girth(joined(now, box)) - girth(now), girth(now)};
    if (cost < lowest) {
      lowest = cost;
      best = lane;
    }
  }
  return best;
}

}  // namespace

BoxTree::Node::Node() : sides(), children(), notes() {
  for (std::uint32_t lane = 0; lane < kWidth; ++lane) setBox(lane, {});
}

void BoxTree::Node::setBox(std::uint32_t lane, const Aabb& box) {
  for (int axis = 0; axis < 3; ++axis) {
    sides[axis][lane] = box.min[axis];
    sides[axis + 3][lane] = box.max[axis];
  }
}

Aabb BoxTree::Node::bounds() const {
  Aabb all;
  for (std::uint32_t lane = 0; lane < kWidth; ++lane) all.add(box(lane));
  return all;
}

void BoxTree::build(std::vector<Item> items) {
  *this = {};
  size_ = items.size();
  nodes_.reserve(items.size() / 6);
  if (!items.empty()) root_ = buildNode(items);
}

std::uint32_t BoxTree::buildNode(std::span<Item> items) {
  const std::uint32_t node = newNode();
  if (items.size() <= kNodeWidth) {
    for (const Item& item : items) put(node, {item.box, item.id | Node::kItem, item.note});
    return node;
  }
  // As few children as can hold them, so that the nodes below are nearly full.
  std::size_t capacity = kNodeWidth;
  while (capacity * kNodeWidth < items.size()) capacity *= kNodeWidth;
  formGroups(items, (items.size() + capacity - 1) / capacity, [&](std::span<Item> group) {
    const std::uint32_t child = buildNode(group);
    put(node, {nodes_[child].bounds(), child});
  });
  return node;
}

void BoxTree::insert(const Item& item) {
  if (root_ == kNone) root_ = newNode();
  std::uint32_t node = root_;
  while (links_[node].count != 0 && (nodes_[node].children[0] & Node::kItem) == 0)
    node = nodes_[node].children[laneThatGrowsLeast(nodes_[node], links_[node].count, item.box)];
  add(node, {item.box, item.id | Node::kItem, item.note});
  ++size_;
}

void BoxTree::remove(std::uint32_t id) {
  std::uint32_t place = std::exchange(places_.edit(id), kNone);
  --size_;
  while (place != kNone && links_[place / kNodeWidth].count == 1) {
    freeNodes_.push_back(place / kNodeWidth);
    place = links_[place / kNodeWidth].place;
  }
  if (place == kNone) {
    root_ = kNone;
    return;
  }
  const std::uint32_t node = place / kNodeWidth, last = --links_[node].count;
  if (place % kNodeWidth != last) link(place, childAt(node, last));
  nodes_[node].setBox(last, {});
  refit(node);

  while (links_[root_].count == 1 && (nodes_[root_].children[0] & Node::kItem) == 0) {
    freeNodes_.push_back(std::exchange(root_, nodes_[root_].children[0]));
    links_[root_].place = kNone;
  }
}

void BoxTree::rename(std::uint32_t id, std::uint32_t unused) {
  const std::uint32_t place = std::exchange(places_.edit(id), kNone);
  places_.edit(unused) = place;
  nodes_[place / kNodeWidth].children[place % kNodeWidth] = unused | Node::kItem;
}

std::vector<BoxTree::Item> BoxTree::items() const {
  std::vector<std::uint32_t> ids;
  overlap({Vec3(std::numeric_limits<float>::lowest()), Vec3(std::numeric_limits<float>::max())}, ids);
  std::vector<Item> all;
  all.reserve(ids.size());
  for (const std::uint32_t id : ids)
    all.push_back({box(id), id, nodes_[places_[id] / kNodeWidth].notes[places_[id] % kNodeWidth]});
  return all;
}

BoxTree::Child BoxTree::childAt(std::uint32_t node, std::uint32_t lane) const {
  return {nodes_[node].box(lane), nodes_[node].children[lane], nodes_[node].notes[lane]};
}

void BoxTree::link(std::uint32_t place, const Child& child) {
  Node& node = nodes_[place / kNodeWidth];
  node.children[place % kNodeWidth] = child.id;
  node.notes[place % kNodeWidth] = child.note;
  node.setBox(place % kNodeWidth, child.box);
  ((child.id & Node::kItem) != 0 ? places_.edit(child.id & ~Node::kItem) : links_[child.id].place) = place;
}

void BoxTree::put(std::uint32_t node, const Child& child) { link(node * kNodeWidth + links_[node].count++, child); }

void BoxTree::add(std::uint32_t node, const Child& child) {
  if (links_[node].count < kNodeWidth) {
    put(node, child);
    return refit(node);
  }
  std::array<Child, kNodeWidth + 1> children;
  for (std::uint32_t lane = 0; lane < kNodeWidth; ++lane) children[lane] = childAt(node, lane);
  children.back() = child;
  const std::size_t staying = chooseSplit(children);

  const std::uint32_t sibling = newNode(), place = links_[node].place;
  nodes_[node] = {};
  links_[node] = {};
  for (std::size_t i = 0; i < children.size(); ++i) put(i < staying ? node : sibling, children[i]);
  if (place == kNone) {
    root_ = newNode();
    put(root_, {nodes_[node].bounds(), node});
  } else {
    link(place, {nodes_[node].bounds(), node});
  }
  add(links_[node].place / kNodeWidth, {nodes_[sibling].bounds(), sibling});
}

void BoxTree::refit(std::uint32_t node) {
  for (std::uint32_t place = 0; (place = links_[node].place) != kNone; node = place / kNodeWidth) {
    const Aabb bounds = nodes_[node].bounds();
    Node& parent = nodes_[place / kNodeWidth];
    if (parent.box(place % kNodeWidth) == bounds) return;
    parent.setBox(place % kNodeWidth, bounds);
  }
}

std::uint32_t BoxTree::newNode() {
  if (freeNodes_.empty()) {
    nodes_.emplace_back();
    links_.emplace_back();
    return static_cast<std::uint32_t>(nodes_.size() - 1);
  }
  const std::uint32_t node = freeNodes_.back();
  freeNodes_.pop_back();
  nodes_[node] = {};
  links_[node] = {};
  return node;
}

bool BoxTree::validate() const {
  if (root_ == kNone) return size_ == 0;
  std::size_t items = 0, nodes = 0;
  for (std::vector<std::uint32_t> pending{root_}; !pending.empty(); ++nodes) {
    const std::uint32_t index = pending.back();
    pending.pop_back();
    const Node& node = nodes_[index];
    if (links_[index].count == 0) return false;
    for (std::uint32_t lane = 0; lane < links_[index].count; ++lane) {
      const std::uint32_t child = node.children[lane], place = index * kNodeWidth + lane;
      if (((child ^ node.children[0]) & Node::kItem) != 0) return false;
      if ((child & Node::kItem) != 0) {
        if (places_[child & ~Node::kItem] != place) return false;
        ++items;
      } else {
        if (links_[child].place != place || nodes_[child].bounds() != node.box(lane)) return false;
        pending.push_back(child);
      }
    }
  }
  return items == size_ && nodes + freeNodes_.size() == nodes_.size() && links_[root_].place == kNone;
}

}  // namespace tercet::detail
