// Connections in a form that outlives them and their ends.
#pragma once

#include <unordered_set>

#include "edits/objects.h"

namespace tercet::detail {

struct KeptWire {
  Ref<Spatial> source{};
  std::size_t index = 0;  // among the source's
  Connection connection{};
  KeptValue parameter{};
};

using ObjectSet = std::unordered_set<Ref<Spatial>>;

// Whether it can be made again: it is no lambda, and reflect() declares both its ends.
inline bool isByName(const Connection& connection) { return !connection.output.empty() && !connection.input.empty(); }

// Those that lead from or to one of `objects`, or pass one. Each source's are together and in order.
std::vector<KeptWire> wiresTouching(World& world, const ObjectSet& objects);

Result<void> addWire(const KeptWire& wire, const Successors& successors);

// Removes the one that is like `wire`, and gives it as it was.
Result<KeptWire> removeWire(const KeptWire& wire, const Successors& successors);

}  // namespace tercet::detail
