// Finding the connections of an object, and drawing them in the world.
#pragma once

#include "debugger/context.h"
#include "reflect/delivery_log.h"

namespace tercet::detail {

inline constexpr std::size_t kMostStrands = 500;

// A connection, which may end at any time.
struct Strand {
  const Link* link = nullptr;
  ConnectionId id{};

  bool holds() const { return link->id() == id && link->isConnected() && link->source; }
};

// The first kMostStrands of each kind.
struct Strands {
  std::vector<Strand> out, in;
  std::vector<Strand> others;
  bool cutShort = false;

  // It visits every connection in the world. `object` may be empty.
  void find(World& world, const Ref<Spatial>& object);
};

// The first `most` of those that a name or a prefix stands for now. None for any other kind of target.
std::vector<const Spatial*> objectsNamed(World& world, std::string_view name, TargetKind kind, std::size_t most);

// From 1 as it fires down to 0 half a second of play later.
float glowOf(const Strand& strand, const DeliveryLog& log, const World& world);

// Such as "gate Open".
std::string destinationText(const Link& link);

void drawStrands(DebugContext& context, const Strands& strands, const DeliveryLog& log, bool othersToo);

}  // namespace tercet::detail
