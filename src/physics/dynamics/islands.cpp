#include "physics/dynamics/islands.h"

#include <numeric>

namespace tercet::detail::bullet {

std::uint32_t Islands::rootOf(std::uint32_t member) {
  while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
  return member;
}

std::span<const Island> Islands::find(ContactGraph& graph, std::span<const std::uint32_t> pairs, JointTable& joints) {
  const auto count = static_cast<std::uint32_t>(graph.awake.size());
  parents_.resize(count);
  for (std::uint32_t i = 0; i < count; ++i) graph.bodies[graph.awake[i]].island = parents_[i] = i;

  const auto islandOf = [&](std::uint32_t body) { return graph.bodies[body].island; };
  const auto unite = [&](std::uint32_t body, std::uint32_t other) {
    if (other == kNone) return;
    const std::uint32_t a = rootOf(islandOf(body)), b = rootOf(islandOf(other));
    parents_[std::max(a, b)] = std::min(a, b);
  };
  const auto bodyAt = [&](std::uint32_t pair, std::size_t end) {
    return graph.shapes[graph.pairs[pair].shapes[end]].body;
  };
  for (const std::uint32_t pair : pairs) unite(bodyAt(pair, 0), bodyAt(pair, 1));
  found_.clear();
  for (const std::uint32_t body : graph.awake) {
    for (const std::uint32_t joint : graph.bodies[body].joints) {
      if (joints[joint].firstBody() != body) continue;
      found_.push_back(joint);
      unite(body, joints[joint].bodies[1]);
    }
  }

  // A root comes before its other members, so it has its number when they need it.
  std::uint32_t islandCount = 0;
  for (std::uint32_t i = 0; i < count; ++i) {
    const std::uint32_t root = rootOf(i);
    graph.bodies[graph.awake[i]].island = root == i ? islandCount++ : islandOf(graph.awake[root]);
  }
  islands_.assign(islandCount, {});

  const auto group = [&](std::span<const std::uint32_t> items, std::vector<std::uint32_t>& sorted,
                         std::span<const std::uint32_t> Island::*list, const auto& bodyOf) {
    starts_.assign(std::size_t{islandCount} + 1, 0);
    for (const std::uint32_t item : items) ++starts_[islandOf(bodyOf(item)) + 1];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    sorted.resize(items.size());
    for (std::uint32_t i = 0; i < islandCount; ++i) {
      islands_[i].*list = std::span(sorted).subspan(starts_[i], starts_[i + 1] - starts_[i]);
    }
    for (const std::uint32_t item : items) sorted[starts_[islandOf(bodyOf(item))]++] = item;
  };
  group(graph.awake, bodies_, &Island::bodies, [](std::uint32_t body) { return body; });
  group(pairs, pairs_, &Island::pairs, [&](std::uint32_t pair) { return bodyAt(pair, 0); });
  group(found_, joints_, &Island::joints, [&](std::uint32_t joint) { return joints[joint].firstBody(); });
  return islands_;
}

}  // namespace tercet::detail::bullet
