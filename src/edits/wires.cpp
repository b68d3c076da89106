#include "edits/wires.h"

#include "world/world_state.h"

namespace tercet::detail {
namespace {

bool passesOneOf(const Value& parameter, const ObjectSet& objects) {
  return parameter.kind() == ValueKind::Object && objects.contains(parameter.as<Ref<Spatial>>());
}

Target presentTarget(const KeptWire& wire, const Successors& successors) {
  const Target& target = wire.connection.target;
  return target.name().empty() ? Target(successors.follow(target.object())) : target;
}

// How many times it has left is no part of what it is.
bool isLike(const Connection& connection, const KeptWire& wire, const Successors& successors) {
  const Target target = presentTarget(wire, successors);
  return connection.output == wire.connection.output && connection.input == wire.connection.input &&
         connection.target.name() == target.name() && connection.target.object() == target.object() &&
         connection.delay == wire.connection.delay;
}

}  // namespace

std::vector<KeptWire> wiresTouching(World& world, const ObjectSet& objects) {
  const auto touches = [&](const Ref<Spatial>& source, const auto& route) {
    return objects.contains(source) || objects.contains(route.target.object()) || passesOneOf(route.parameter, objects);
  };
  std::vector<KeptWire> wires;
  ObjectSet sources;
  for (const Link& link : WorldState::of(world).events.links()) {
    if (!link.isConnected() || !link.source || !touches(link.source, link) || !sources.insert(link.source).second)
      continue;
    const std::vector<Connection> connections = world.connections(link.source);
    for (std::size_t index = 0; index < connections.size(); ++index) {
      const Connection& connection = connections[index];
      if (touches(link.source, connection))
        wires.push_back({link.source, index, connection, KeptValue(connection.parameter)});
    }
  }
  return wires;
}

Result<void> addWire(const KeptWire& wire, const Successors& successors) {
  const Result<Ref<Spatial>> source = successors.require(wire.source, "source");
  if (!source) return source.error();
  const Target target = presentTarget(wire, successors);
  if (target.name().empty() && !target.object()) return Error{.cause = "the target is no longer in the world"};
  const Connection& like = wire.connection;
  const Result<ConnectionId> made = successors.world().tryConnect(
      source.value(), target, like.output, like.input, {like.delay, like.times, wire.parameter.now(successors)});
  if (!made) return made.error();
  WorldState::of(successors.world()).events.placeAt(made.value(), wire.index);
  return {};
}

Result<KeptWire> removeWire(const KeptWire& wire, const Successors& successors) {
  const Result<Ref<Spatial>> source = successors.require(wire.source, "source");
  if (!source) return source.error();
  const std::vector<Connection> connections = successors.world().connections(source.value());
  // Those before it may have run out since, so the search goes back from where it was.
  for (std::size_t step = 0; step < connections.size(); ++step) {
    const std::size_t count = connections.size(), index = (std::min(wire.index, count - 1) + count - step) % count;
    const Connection& found = connections[index];
    if (!isLike(found, wire, successors)) continue;
    successors.world().disconnect(found.id);
    return KeptWire{source.value(), index, found, KeptValue(found.parameter)};
  }
  return Error{.cause = "the connection has ended"};
}

}  // namespace tercet::detail
