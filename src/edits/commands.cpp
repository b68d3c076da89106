// The commands that make, move, change and delete objects.
#include "edits/commands.h"

#include <fmt/core.h>

#include <cmath>

#include "assets/find_asset.h"
#include "core/files.h"
#include "edits/edit_values.h"
#include "levels/asset_reader.h"
#include "reflect/wrong_names.h"
#include "world/world_state.h"

namespace tercet::detail {
namespace {

constexpr float kMaxPoseNumber = 1e9f;  // bounds and volumes then stay finite
constexpr std::size_t kMaxNameBytes = 4096;

bool isWithinReach(Vec3 numbers) { return glm::all(glm::lessThanEqual(glm::abs(numbers), Vec3(kMaxPoseNumber))); }

Result<void> checkPose(const Transform& pose) {
  if (!isWithinReach(pose.position) || !isWithinReach(pose.scale))
    return Error{.cause = "a position or a scale must be numbers from -1e9 to 1e9"};
  if (!std::isnormal(glm::length(pose.rotation))) return Error{.cause = "the rotation is not a finite quaternion"};
  return {};
}

// A level could not hold any other.
Result<void> checkName(const std::string& name) {
  if (name.size() <= kMaxNameBytes && isUtf8(name)) return {};
  return Error{.cause = fmt::format("a name must be UTF-8 text of at most {} bytes", kMaxNameBytes)};
}

Result<Ref<Spatial>> parentNamed(ObjectId id, const Changes& changes) {
  return id.empty() ? Ref<Spatial>(changes.world.root()) : changes.successors.require(id, "parent");
}

Result<Ref<Spatial>> spawnShape(const std::string& word, Changes& changes) {
  const Result<Value> mesh = resolveValue(AssetText::named(word), ValueKind::Mesh, changes.successors);
  if (!mesh) return mesh.error();
  const Ref<WorldObject> object = changes.world.spawn(word);
  object->setMesh(mesh.value().as<MeshPtr>());
  object->setShape(FittedShapes().of(object->mesh(), Shape::Kind::None));
  return Ref<Spatial>(object);
}

Result<Ref<Spatial>> spawnFile(const std::string& file, World& world) {
  if (isModelFile(fromUtf8(file))) {
    const Result<ModelPtr> model = world.meshes().tryLoadModel(file);
    if (!model) return model.error();
    return Ref<Spatial>(world.spawnModel(model.value()));
  }
  const Result<Prefab> prefab = loadPrefab(world, file);
  if (!prefab) return prefab.error();
  return prefab.value().spawn(world);
}

Result<Ref<Spatial>> spawnFor(const edit::Create& command, Changes& changes) {
  if (!isUtf8(command.what)) return Error{.cause = "what to create is not named in UTF-8"};
  switch (command.kind) {
    case edit::Create::Kind::Class: return changes.world.spawnClass(command.what, command.name, OnSpawn::LeaveToCaller);
    case edit::Create::Kind::Shape: return spawnShape(command.what, changes);
    default: return spawnFile(command.what, changes.world);
  }
}

void callOnSpawnOrDestroy(const Ref<Spatial>& object) {
  try {
    object->onSpawn();
  } catch (...) {
    object->destroy();
    throw;
  }
}

// A new player takes the view, and undoing gives it back.
void noteMade(const Ref<Spatial>& made, const Ref<Spatial>& cameraBefore, Changes& changes) {
  changes.outcome.made = made;
  changes.inverses.emplace_back(change::Remove{made});
  if (cameraBefore && cameraBefore != WorldState::of(changes.world).graph.camera)
    changes.inverses.emplace_back(change::ActiveCamera{cameraBefore});
}

std::string_view verbFor(const Transform& from, const Transform& to) {
  if (from.scale != to.scale) return "Scale";
  return from.rotation != to.rotation ? "Turn" : "Move";
}

}  // namespace

Result<std::string> carryOut(const edit::SetPose& command, Changes& changes) {
  const Result<Ref<Spatial>> found = changes.successors.require(command.object);
  if (!found) return found.error();
  if (const Result<void> checked = checkPose(command.pose); !checked) return checked.error();
  const Ref<Spatial>& object = found.value();
  const std::string label = fmt::format("{} {}", verbFor(object->transform(), command.pose), shortLabel(*object));
  change::Values before = Changes::valuesOf(object);
  object->teleport(command.pose.position, command.pose.rotation);
  object->setScale(command.pose.scale);
  changes.noteChangesSince(std::move(before));
  return label;
}

Result<std::string> carryOut(const edit::Reparent& command, Changes& changes) {
  const Result<Ref<Spatial>> found = changes.successors.require(command.object),
                             parent = parentNamed(command.parent, changes);
  if (!found || !parent) return (found ? parent : found).error();
  const Ref<Spatial>& object = found.value();
  if (const Result<void> allowed = checkCanAttach(*object, parent.value()); !allowed) return allowed.error();

  change::Values before = Changes::valuesOf(object);
  const change::Place place{object, object->parent(), nextSiblingOf(*object)};
  parent.value().as<Node>()->attach(object, command.keepsWorldPose ? Keep::WorldPose : Keep::LocalPose);
  placeBefore(*object, changes.successors.find(command.before));
  changes.noteChangesSince(std::move(before));
  changes.inverses.emplace_back(place);
  if (!checkPose(object->transform())) return Error{.cause = "below that parent, no pose would keep it where it is"};
  return "Reparent " + shortLabel(*object);
}

Result<std::string> carryOut(const edit::Rename& command, Changes& changes) {
  const Ref<Spatial> object = changes.successors.find(command.object);
  const std::string label = object ? "Rename " + shortLabel(*object) : "";
  Result<void> step = checkName(command.name);
  if (step) step = changes.make(change::Name{object, command.name});
  if (!step) return step.error();
  return label;
}

Result<std::string> carryOut(const edit::Create& command, Changes& changes) {
  const Result<Ref<Spatial>> parent = parentNamed(command.parent, changes);
  if (!parent) return parent.error();
  if (!parent.value().as<Node>()) return Error{.cause = shortLabel(*parent.value()) + " can have no children"};
  Result<void> checked = checkName(command.name);
  if (checked) checked = checkPose({.position = command.position});
  if (!checked) return checked.error();

  const Ref<Spatial> camera = WorldState::of(changes.world).graph.camera;
  const Result<Ref<Spatial>> made = spawnFor(command, changes);
  if (!made) return made.error();
  const Ref<Spatial>& object = made.value();
  if (object && parent.value()) {
    if (!command.name.empty()) object->setName(command.name);
    parent.value().as<Node>()->attach(object, command.position);
    if (command.kind == edit::Create::Kind::Class) callOnSpawnOrDestroy(object);
  }
  if (!object) return Error{.cause = "the object destroyed itself as it was made"};
  noteMade(object, camera, changes);
  return "Create " + shortLabel(*object);
}

Result<std::string> carryOut(const edit::Duplicate& command, Changes& changes) {
  const Result<Ref<Spatial>> object = changes.successors.require(command.object);
  if (!object) return object.error();
  if (!object.value()->parent()) return Error{.cause = "the root cannot be duplicated"};
  const Ref<Spatial> camera = WorldState::of(changes.world).graph.camera;
  const Result<Subtree> subtree = Subtree::of(object.value(), changes.outcome.notes);
  const Result<Ref<Spatial>> made = subtree ? subtree.value().copy(changes.outcome.notes) : subtree.error();
  if (!made) return made.error();
  noteMade(made.value(), camera, changes);
  return "Duplicate " + shortLabel(*made.value());
}

Result<std::string> carryOut(const edit::Delete& command, Changes& changes) {
  const Ref<Spatial> object = changes.successors.find(command.object);
  const std::string label = object ? "Delete " + shortLabel(*object) : "";
  if (const Result<void> removed = changes.make(change::Remove{object}); !removed) return removed.error();
  return label;
}

Result<std::string> carryOut(const edit::SetProperty& command, Changes& changes) {
  const Result<Ref<Spatial>> found = changes.successors.require(command.object);
  if (!found) return found.error();
  const Ref<Spatial>& object = found.value();
  const PropertyView* property = classOf(*object).property(command.property);
  if (!property) return Error{.cause = noSuchProperty(object->name(), classOf(*object), command.property)};
  const Ref<Geometry> drawn = object.as<Geometry>();
  const Result<Value> value =
      resolveValue(command.value, property->type.kind, changes.successors, drawn ? drawn->mesh() : nullptr);
  if (!value) return value.error();
  if (value.value().kind() == ValueKind::Vec3 && !isWithinReach(value.value().as<Vec3>()))
    return Error{.cause = fmt::format("\"{}\" takes numbers from -1e9 to 1e9", property->name)};
  if (value.value().kind() == ValueKind::String && !isUtf8(value.value().as<std::string_view>()))
    return Error{.cause = "the text is not UTF-8"};

  const std::string label = fmt::format("Set {} of {}", property->name, shortLabel(*object));
  change::Values before = Changes::valuesOf(object);
  if (const Result<void> set = property->set(*object, value.value()); !set) return set.error();
  changes.noteChangesSince(std::move(before));
  return label;
}

}  // namespace tercet::detail
