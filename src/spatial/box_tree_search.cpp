#include <bit>

#include "core/float4.h"
#include "spatial/box_tree.h"

// Highway compiles this file once for each instruction set and picks one at run time.
#define HWY_DISABLED_TARGETS (HWY_AVX3 | HWY_AVX3_DL)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "spatial/box_tree_search.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tercet::detail::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Node = BoxTree::Node;
using Tag = hn::CappedTag<float, Node::kWidth>;

// Each level of the tree takes at least three times as many insertions as the one before, so 48 are never reached.
constexpr std::size_t kStackSize = 52 * Node::kWidth;

// While fewer than this wait, an item lets nearer nodes go first.
constexpr std::ptrdiff_t kShortStack = 3 * Node::kWidth;

// One bit for each of the node's children that `test`, given the first lane of a vector, holds for.
template <class Test>
HWY_INLINE unsigned childrenWhere(const Node& node, const Test& test) {
  unsigned bits = 0;
  for (std::size_t lane = 0; lane < Node::kWidth; lane += hn::Lanes(Tag())) {
    std::uint8_t some[8];
    const auto used = hn::Le(hn::Load(Tag(), node.sides[0] + lane), hn::Load(Tag(), node.sides[3] + lane));
    hn::StoreMaskBits(Tag(), hn::And(used, test(lane)), some);
    bits |= unsigned{some[0]} << lane;
  }
  return bits;
}

HWY_INLINE std::uint32_t takeLane(unsigned& lanes) {
  const auto lowest = static_cast<std::uint32_t>(std::countr_zero(lanes));
  lanes &= lanes - 1;
  return lowest;
}

HWY_INLINE BoxTree::Item itemAt(const Node& node, std::uint32_t lane) {
  return {node.box(lane), node.children[lane] & ~Node::kItem, node.notes[lane]};
}

HWY_INLINE void prefetchNode(const Node& node) {
  for (std::size_t offset = 0; offset < sizeof(Node); offset += 64)
    prefetch(reinterpret_cast<const char*>(&node) + offset);
}

// `measure` gives the distances of a vector of a node's children, and says which of them are within a limit.
template <class Measure>
HWY_INLINE float nearestFirst(const Node* nodes, std::uint32_t root, float limit, BoxTree::Visit visit,
                              BoxTree::Table table, const Measure& measure) {
  struct Waiting {
    std::uint32_t child;  // a node, or kItem with a place
    float distance;
  } stack[kStackSize];
  Waiting* top = stack;
  for (std::uint32_t child = root;;) {
    if ((child & Node::kItem) != 0) {
      limit = visit(itemAt(nodes[(child & ~Node::kItem) / Node::kWidth], child % Node::kWidth));
    } else {
      const Node& node = nodes[child];
      alignas(32) float distances[Node::kWidth];
      unsigned hits =
          childrenWhere(node, [&](std::size_t lane) HWY_ATTR { return measure(node, lane, limit, distances); });
      const auto push = [&](const Waiting* first, Waiting next) HWY_ATTR {
        Waiting* at = top++;
        for (; at != first && at[-1].distance < next.distance; --at) *at = at[-1];
        *at = next;
      };
      if (hits != 0 && (node.children[0] & Node::kItem) == 0) {
        std::uint32_t nearest = takeLane(hits);
        prefetchNode(nodes[node.children[nearest]]);
        for (const Waiting* const first = top; hits != 0;) {
          std::uint32_t other = takeLane(hits);
          prefetchNode(nodes[node.children[other]]);
          // Of equals the last goes first. That picks among a surface's equal hits, so recordings depend on it.
          const std::uint32_t swap = distances[other] <= distances[nearest] ? other ^ nearest : 0;
          nearest ^= swap;
          other ^= swap;
          push(first, {node.children[other], distances[other]});
        }
        child = node.children[nearest];
        continue;
      }
      // Nodes that are nearer must be searched anyway, and meanwhile the item's row arrives.
      for (const Waiting* const first = top - stack < kShortStack ? stack : top; hits != 0;) {
        const std::uint32_t lane = takeLane(hits);
        if (node.notes[lane] == 0) {
          prefetchBeyond(table.rows, table.rowBytes * (node.children[lane] & ~Node::kItem));
          push(first, {Node::kItem | (child * Node::kWidth + lane), distances[lane]});
        } else if (distances[lane] <= limit) {
          limit = visit(itemAt(node, lane));
        }
      }
    }
    do {
      if (top == stack) return limit;
    } while ((--top)->distance > limit);
    child = top->child;
  }
}

float castThrough(const Node* nodes, std::uint32_t root, const Ray& ray, Vec3 halfSize, float limit,
                  BoxTree::Visit visit, BoxTree::Table table) {
  // Everything errs by a few roundings towards a hit.
  constexpr float kSlack = 1e-6f;
  struct Axis {
    int nearSide, farSide;
    float nearStart, farStart, nearScale, farScale;
  } axes[3];
  for (int axis = 0; axis < 3; ++axis) {
    const float origin = ray.origin[axis], direction = ray.direction[axis];
    const float reach = std::copysign(halfSize[axis] + kSlack * (1 + std::abs(origin) + halfSize[axis]), direction);
    const float scale = 1 / std::copysign(std::max(std::abs(direction), 1e-30f), direction);
    const int back = std::signbit(direction) ? 3 : 0;
    axes[axis] = {axis + back,    axis + 3 - back,      origin + reach,
                  origin - reach, scale * (1 - kSlack), scale * (1 + kSlack)};
  }
  return nearestFirst(
      nodes, root, limit, visit, table,
      [&](const Node& node, std::size_t lane, float within, float* distances) HWY_ATTR {
        const Tag d;
        const auto crossing = [&](int side, float start, float scale) HWY_ATTR {
          return hn::Mul(hn::Sub(hn::Load(d, node.sides[side] + lane), hn::Set(d, start)), hn::Set(d, scale));
        };
        const auto entering = [&](const Axis& axis)
                                  HWY_ATTR { return crossing(axis.nearSide, axis.nearStart, axis.nearScale); };
        const auto leaving = [&](const Axis& axis)
                                 HWY_ATTR { return crossing(axis.farSide, axis.farStart, axis.farScale); };
        const auto enter =
            hn::Max(hn::Max(entering(axes[0]), entering(axes[1])), hn::Max(entering(axes[2]), hn::Zero(d)));
        const auto leave =
            hn::Min(hn::Min(leaving(axes[0]), leaving(axes[1])), hn::Min(leaving(axes[2]), hn::Set(d, within)));
        hn::Store(enter, d, distances + lane);
        return hn::Le(enter, leave);
      });
}

float searchAround(const Node* nodes, std::uint32_t root, Vec3 point, float limit, BoxTree::Visit visit) {
  const float slack = 1e-6f * (1 + glm::length(point));
  return nearestFirst(
      nodes, root, limit, visit, {}, [&](const Node& node, std::size_t lane, float within, float* distances) HWY_ATTR {
        const Tag d;
        auto squared = hn::Zero(d);
        for (int axis = 0; axis < 3; ++axis) {
          const auto at = hn::Set(d, point[axis]);
          const auto below = hn::Sub(hn::Load(d, node.sides[axis] + lane), at);
          const auto gap = hn::Max(hn::Max(below, hn::Sub(at, hn::Load(d, node.sides[axis + 3] + lane))), hn::Zero(d));
          squared = hn::Add(squared, hn::Mul(gap, gap));
        }
        const auto distance = hn::Sub(hn::Mul(hn::Sqrt(squared), hn::Set(d, 1 - 1e-6f)), hn::Set(d, slack));
        hn::Store(distance, d, distances + lane);
        return hn::Le(distance, hn::Set(d, within));
      });
}

void gatherTouching(const Node* nodes, std::uint32_t root, const Aabb& box, std::vector<std::uint32_t>& found) {
  std::uint32_t stack[kStackSize];
  stack[0] = root;
  for (std::size_t size = 1; size != 0;) {
    const Node& node = nodes[stack[--size]];
    unsigned hits = childrenWhere(node, [&](std::size_t lane) HWY_ATTR {
      const Tag d;
      const auto touches = [&](int axis) HWY_ATTR {
        return hn::And(hn::Le(hn::Load(d, node.sides[axis] + lane), hn::Set(d, box.max[axis])),
                       hn::Ge(hn::Load(d, node.sides[axis + 3] + lane), hn::Set(d, box.min[axis])));
      };
      return hn::And(hn::And(touches(0), touches(1)), touches(2));
    });
    for (; hits != 0; hits &= hits - 1) {
      const std::uint32_t child = node.children[std::countr_zero(hits)];
      if ((child & Node::kItem) != 0) {
        found.push_back(child & ~Node::kItem);
      } else {
        prefetchNode(nodes[child]);
        stack[size++] = child;
      }
    }
  }
}

}  // namespace tercet::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tercet::detail {

HWY_EXPORT(castThrough);
HWY_EXPORT(searchAround);
HWY_EXPORT(gatherTouching);

void BoxTree::overlap(const Aabb& box, std::vector<std::uint32_t>& found) const {
  if (root_ != kNone && !box.empty()) HWY_DYNAMIC_DISPATCH(gatherTouching)(nodes_.data(), root_, box, found);
}

float BoxTree::cast(const Ray& ray, Vec3 halfSize, float maxDistance, Visit visit, Table table) const {
  if (root_ == kNone) return maxDistance;
  return HWY_DYNAMIC_DISPATCH(castThrough)(nodes_.data(), root_, ray, halfSize, maxDistance, visit, table);
}

float BoxTree::nearest(Vec3 point, float maxDistance, Visit visit) const {
  if (root_ == kNone) return maxDistance;
  return HWY_DYNAMIC_DISPATCH(searchAround)(nodes_.data(), root_, point, maxDistance, visit);
}

}  // namespace tercet::detail
#endif
