// The commands that change connections and fire inputs.
#include <fmt/core.h>

#include "edits/commands.h"
#include "edits/edit_values.h"
#include "levels/values.h"
#include "world/world_state.h"

namespace tercet::detail {
namespace {

// It tells what an AssetText for that input describes.
ValueKind kindTakenBy(const Ref<Spatial>& receiver, std::string_view input) {
  if (const InputView* known = receiver ? classOf(*receiver).input(input) : nullptr) return known->type.kind;
  const std::vector<const InputView*> inputs = inputsNamed(input);
  return inputs.empty() ? ValueKind::None : inputs[0]->type.kind;
}

Result<void> addGivenWire(const Ref<Spatial>& source, std::size_t index, const edit::Wire& wire, Changes& changes) {
  const Ref<Spatial> target = changes.successors.find(wire.target);
  if (wire.target.empty() && wire.targetName.empty()) return Error{.cause = "the connection has no target"};
  if (!isUtf8(wire.targetName)) return Error{.cause = "the target's name is not UTF-8"};
  const Result<Value> parameter = resolveValue(wire.parameter, kindTakenBy(target, wire.input), changes.successors);
  if (!parameter) return parameter.error();
  const Connection connection{.output = wire.output,
                              .target = wire.target.empty() ? Target(wire.targetName) : Target(target),
                              .input = wire.input,
                              .delay = wire.delay,
                              .times = wire.times};
  return changes.make(change::AddWire{{source, index, connection, KeptValue(parameter.value())}});
}

Result<KeptWire> wireAt(ObjectId id, std::size_t index, const Changes& changes) {
  const Result<Ref<Spatial>> source = changes.successors.require(id, "source");
  if (!source) return source.error();
  const std::vector<Connection> connections = changes.world.connections(source.value());
  if (index >= connections.size()) return Error{.cause = "the connection has ended"};
  if (!isByName(connections[index]))
    return Error{.cause = "that connection leads to a function in the game's code, and could not be made again"};
  return KeptWire{source.value(), index, connections[index]};
}

}  // namespace

Result<std::string> carryOut(const edit::Connect& command, Changes& changes) {
  const Result<Ref<Spatial>> source = changes.successors.require(command.source, "source");
  if (!source) return source.error();
  const std::size_t last = changes.world.connections(source.value()).size();
  if (const Result<void> added = addGivenWire(source.value(), last, command.wire, changes); !added)
    return added.error();
  return "Connect " + shortLabel(*source.value());
}

// The new one is made first, so that a mistake in it leaves the old one its waiting deliveries.
Result<std::string> carryOut(const edit::ChangeConnection& command, Changes& changes) {
  const Result<KeptWire> old = wireAt(command.source, command.index, changes);
  if (!old) return old.error();
  Result<void> step = addGivenWire(old.value().source, old.value().index + 1, command.wire, changes);
  if (step) step = changes.make(change::RemoveWire{old.value()});
  if (!step) return step.error();
  return "Change a connection of " + shortLabel(*old.value().source);
}

Result<std::string> carryOut(const edit::Disconnect& command, Changes& changes) {
  const Result<KeptWire> old = wireAt(command.source, command.index, changes);
  const Result<void> removed = old ? changes.make(change::RemoveWire{old.value()}) : old.error();
  if (!removed) return removed.error();
  return "Disconnect " + shortLabel(*old.value().source);
}

Result<std::string> carryOut(const edit::Fire& command, Changes& changes) {
  const Result<Ref<Spatial>> object = changes.successors.require(command.object);
  if (!object) return object.error();
  const Result<Value> value =
      resolveValue(command.value, kindTakenBy(object.value(), command.input), changes.successors);
  if (!value) return value.error();
  EventWatcher* watcher = WorldState::of(changes.world).events.watcher();
  if (watcher) watcher->byHand = true;
  const Result<void> sent = changes.world.send(object.value(), command.input, value.value());
  if (watcher) watcher->byHand = false;
  if (!sent) return sent.error();
  return std::string();
}

}  // namespace tercet::detail
