#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "assets/asset_sources.h"
#include "levels/atmosphere_keys.h"
#include "levels/builder.h"
#include "levels/notation.h"
#include "levels/saving.h"
#include "levels/values.h"
#include "reflect/wrong_names.h"
#include "world/hud/hud_sync.h"
#include "world/world_state.h"

namespace tercet::detail {
namespace {

constexpr std::uint32_t kFirstCameraSlot = 1;

// Tells whether a value in the real world is the one that an object in the spare world has by itself.
class ValueComparer {
 public:
  ValueComparer(World& real, World& spare) : real_(real), spare_(spare) {}

  bool same(const Value& real, const Value& spare) {
    if (real.kind() != spare.kind()) return false;
    switch (real.kind()) {
      case ValueKind::Float: return sameBits(Vec3(real.as<float>()), Vec3(spare.as<float>()));
      case ValueKind::Vec2: return sameBits(Vec3(real.as<Vec2>(), 0), Vec3(spare.as<Vec2>(), 0));
      case ValueKind::Vec3: return sameBits(real.as<Vec3>(), spare.as<Vec3>());
      case ValueKind::Rotation: return sameBits(real.as<Quat>(), spare.as<Quat>());
      case ValueKind::Shape:
        if (real.as<Shape>().center() != spare.as<Shape>().center()) return false;
        [[fallthrough]];
      default:
        // Each world has its own copies of assets.
        return real == spare || (addressOf(real) && addressOf(spare) && textOf(real_, real) == textOf(spare_, spare));
    }
  }

 private:
  static const void* addressOf(const Value& value) {
    switch (value.kind()) {
      case ValueKind::Mesh: return value.as<MeshPtr>().get();
      case ValueKind::Material: return value.as<MaterialPtr>().get();
      case ValueKind::Effect: return value.as<EffectPtr>().get();
      case ValueKind::Shape: {
        const auto shape = value.as<Shape>();
        return shape.field() ? static_cast<const void*>(shape.field()) : shape.points().data();
      }
      default: return nullptr;
    }
  }

  const std::string& textOf(World& world, const Value& asset) {
    const auto [entry, isNew] = texts_.try_emplace(addressOf(asset), asset, "");
    if (isNew) {
      AssetWriter writer(world, {});
      JsonValue whole = JsonValue::object();
      whole.set(
          "", writeValue(asset.kind() == ValueKind::Shape ? asset.as<Shape>().centeredAt(Vec3(0)) : asset, {}, writer));
      writer.moveTablesTo(whole);
      entry->second.second = compactJson(whole);
    }
    return entry->second.second;
  }

  World &real_, &spare_;
  std::unordered_map<const void*, std::pair<Value, std::string>> texts_;  // holding the asset keeps its address its own
};

// Each object gets a twin: a new one of its class in a spare world. What the twin has by itself is not saved.
class Capture {
 public:
  Capture(const Ref<Spatial>& top, Losses& losses)
      : world_(top->world()),
        top_(top),
        whole_(top == world_.root()),
        losses_(losses),
        spare_(world_),
        values_(world_, spare_.world()) {}

  Result<Blueprint> run() && {
    std::vector<Ref<Spatial>> noParts;
    for (const Ref<Spatial>& object : whole_ ? childrenOf(top_) : std::vector{top_}) {
      if (Result<void> listed = list(object, kNone, noParts, 1); !listed) return listed.error();
    }
    for (std::uint32_t index = 0; index < objects_.size(); ++index) takeProperties(index);
    for (std::uint32_t index = 0; index < objects_.size(); ++index) takeParameters(index);
    for (std::uint32_t index = 0; index < objects_.size(); ++index) takeConnections(index);
    for (const Delivery& delivery : world_.waitingDeliveries()) takeDelivery(delivery);
    takeOrder();
    if (whole_) takeSettings();
    return std::move(level_);
  }

  Result<Snapshot> snapshot() && {
    live_ = true;
    std::vector<Ref<Spatial>> noParts;
    if (Result<void> listed = list(top_, kNone, noParts, 1); !listed) return listed.error();
    for (std::uint32_t index = 0; index < objects_.size(); ++index) takeProperties(index);
    takeOrder();
    return Snapshot{std::move(level_), std::move(objects_)};
  }

 private:
  void lose(const Ref<Spatial>& object, std::string what) {
    losses_.add(object->name(), classOf(*object), std::move(what));
  }

  Result<void> list(const Ref<Spatial>& object, std::uint32_t parent, std::vector<Ref<Spatial>>& parts, int depth) {
    if (depth > kMaxTreeDepth)
      return Error{.cause = fmt::format("{} is nested deeper than the limit of {}", label(*object), kMaxTreeDepth)};
    if (objects_.size() == kMaxLevelObjects)
      return Error{.cause = fmt::format("there are more than {} objects", kMaxLevelObjects)};
    const auto index = static_cast<std::uint32_t>(objects_.size());
    ObjectPlan plan{.objectClass = &classOf(*object), .name = object->name(), .parent = parent};
    plan.active = whole_ && object == WorldState::of(world_).graph.camera && !isFirstCamera(*object);
    const Ref<Spatial> twin = twinOf(object, parts, plan);
    if (!twin) return Error{.cause = fmt::format("{} cannot be made again", label(*object))};
    indices_.emplace(object, index);
    objects_.push_back(object);
    twins_.push_back(twin);
    level_.objects.push_back(std::move(plan));

    std::vector<Ref<Spatial>> ownParts = childrenOf(twin);
    for (const Ref<Spatial>& child : childrenOf(object)) {
      if (Result<void> listed = list(child, index, ownParts, depth + 1); !listed) return listed;
    }
    if (!ownParts.empty() && !live_)
      lose(object, "a part that its constructor made has gone or been renamed, and loading will bring it back");
    return {};
  }

  bool isFirstCamera(const Spatial& object) const {
    return whole_ && SceneGraph::slotOf(object) == kFirstCameraSlot && typeid(object) == typeid(Camera);
  }

  Ref<Spatial> twinOf(const Ref<Spatial>& object, std::vector<Ref<Spatial>>& parts, ObjectPlan& plan) {
    Ref<Spatial> twin =
        isFirstCamera(*object) ? Ref<Spatial>(firstSpareCamera_) : takePart(parts, plan.name, *plan.objectClass);
    plan.existing = static_cast<bool>(twin);
    if (twin) return twin;
    while (!(twin = spare_.make(*plan.objectClass, plan.name)) && plan.objectClass->base())
      plan.objectClass = plan.objectClass->base();
    const Spatial *original = object.get(), *copy = twin.get();
    if (copy && typeid(*copy) != typeid(*original)) {
      lose(object,
           fmt::format(
               "it is saved as a plain \"{}\", since its own class lacks a reflect() or a public default constructor",
               plan.objectClass->name()));
    }
    return twin;
  }

  // Nothing if it is outside what is saved and has no name to be found by.
  std::optional<Reference> referenceTo(const Ref<Spatial>& object) const {
    if (!object) return Reference();
    if (const auto found = indices_.find(object); found != indices_.end()) return Reference{found->second};
    if (live_) return Reference{.live = object};
    const std::string& name = object->name();
    if (name.empty() || name.starts_with('!') || name.find('*') != std::string::npos) return std::nullopt;
    return Reference{.name = name};
  }

  std::optional<PlannedValue> planOf(const Value& value) const {
    if (value.kind() != ValueKind::Object) return PlannedValue{value};
    const std::optional<Reference> reference = referenceTo(value.as<Ref<Spatial>>());
    return reference ? std::optional(PlannedValue{Ref<Spatial>(), *reference}) : std::nullopt;
  }

  // The twin is given each value that differs, since one property may set another.
  void takeProperties(std::uint32_t index) {
    const Ref<Spatial>&object = objects_[index], &twin = twins_[index];
    ObjectPlan& plan = level_.objects[index];
    for (const PropertyView& property : plan.objectClass->properties()) {
      if (property.readOnly()) continue;
      const Value value = property.get(*object), usual = property.get(*twin);
      const std::optional<PlannedValue> planned = planOf(value);
      if (!planned) {
        lose(object,
             fmt::format("\"{}\" is left out: it refers to an unnamed object that is not saved", property.name));
        continue;
      }
      const bool refers = value.kind() == ValueKind::Object;
      const Value twinValue = refers ? twinAt(planned->reference) : value;
      const bool isUsual = refers ? planned->reference.name.empty() && !planned->reference.live &&
                                        twinValue.as<Ref<Spatial>>().get() == usual.as<Ref<Spatial>>().get()
                                  : values_.same(value, usual);
      if (isUsual) continue;
      if (property.set(*twin, twinValue)) {
        plan.properties.push_back({&property, *planned});
      } else {
        lose(object, fmt::format("\"{}\" is left out: it holds a value that it cannot be set to", property.name));
      }
    }
    if (const Ref<Camera> camera = object.as<Camera>();
        camera && camera->screenEffects() != twin.as<Camera>()->screenEffects())
      plan.screenEffects = std::make_shared<const std::vector<ScreenEffect>>(camera->screenEffects());
    if (object->awake() != twin->awake()) plan.awake = object->awake();
    if (const auto* holder = dynamic_cast<const PrefabHolder*>(object.get());
        holder && dynamic_cast<PrefabHolder*>(twin.get())) {
      plan.spawns = Blueprint::of(holder->prefab);
      for (const Ref<Spatial>& instance : holder->instances) {
        if (instance && indices_.contains(instance)) plan.spawned.push_back({indices_.at(instance)});
      }
    }
  }

  void takeParameters(std::uint32_t index) {
    const Ref<Geometry> object = objects_[index].as<Geometry>();
    if (!object || object->parameters().empty()) return;
    const Ref<Geometry> twin = twins_[index].as<Geometry>();
    ParameterValues values;
    for (const auto& [name, value] : object->parameters()) {
      if (const auto usual = twin->parameters().find(name); usual != twin->parameters().end() && usual->second == value)
        continue;
      if (twin->setParameter(name, value)) {
        values.emplace(name, value);
      } else {
        lose(object, fmt::format("the parameter \"{}\" is left out: its present effect does not take it", name));
      }
    }
    if (!values.empty()) level_.objects[index].parameters = std::make_shared<const ParameterValues>(std::move(values));
  }

  Ref<Spatial> twinAt(const Reference& reference) const {
    return reference.object == kNone ? nullptr : twins_[reference.object];
  }

  // What is lost, or nothing.
  std::string takeRoute(const Target& target, const std::string& input, const Value& value,
                        ConnectionPlan& route) const {
    if (input.empty()) return "it goes to a lambda, or to a function that reflect() does not declare";
    const std::optional<Reference> receiver =
        target.name().empty() ? referenceTo(target.object()) : Reference{.name = target.name()};
    const std::optional<PlannedValue> parameter = planOf(value);
    if (!receiver || receiver->empty() || !parameter) return "it refers to an unnamed object that is not saved";
    if (receiver->object != kNone && !level_.objects[receiver->object].objectClass->input(input)) {
      return "its target is saved as a class that lacks the input";
    }
    route.input = input;
    route.target = *receiver;
    route.parameter = *parameter;
    return "";
  }

  bool isAsMade(const Connection& real, const Connection& spare) {
    const auto classAt = [](const Ref<Spatial>& object) { return object ? &classOf(*object) : nullptr; };
    return real.delay == spare.delay && classAt(real.target.object()) == classAt(spare.target.object()) &&
           (real.parameter.kind() == ValueKind::Object || values_.same(real.parameter, spare.parameter));
  }

  void takeConnections(std::uint32_t index) {
    const Ref<Spatial>& object = objects_[index];
    ObjectPlan& plan = level_.objects[index];
    std::vector<Connection> builtIn = spare_.world().connections(twins_[index]);
    for (const Connection& connection : world_.connections(object)) {
      const auto same = std::ranges::find_if(builtIn, [&](const Connection& other) {
        return other.output == connection.output && other.input == connection.input &&
               other.target.name() == connection.target.name();
      });
      if (same != builtIn.end()) {
        if (!isAsMade(connection, *same))
          lose(object, "a connection that its constructor made has been changed, and loading will change it back");
        builtIn.erase(same);
        continue;
      }
      ConnectionPlan route;
      route.output = connection.output;
      route.delay = connection.delay;
      route.times = connection.times;
      const std::string loss = plan.objectClass->output(route.output)
                                   ? takeRoute(connection.target, connection.input, connection.parameter, route)
                                   : "the class that it is saved as does not declare that output";
      if (loss.empty()) plan.connections.push_back(std::move(route));
      if (!loss.empty()) lose(object, fmt::format("a connection from \"{}\" is left out: {}", connection.output, loss));
    }
    if (!builtIn.empty())
      lose(object, "a connection that its constructor made has gone, and loading will bring it back");
  }

  void takeDelivery(const Delivery& delivery) {
    const Ref<Spatial>& caller = delivery.options.caller;
    if (!whole_ && !indices_.contains(caller) && !indices_.contains(delivery.target.object())) return;
    DeliveryPlan plan;
    plan.route.delay = delivery.options.delay;
    plan.caller = referenceTo(caller).value_or(Reference());
    plan.activator = referenceTo(delivery.options.activator).value_or(Reference());
    const std::string loss = takeRoute(delivery.target, delivery.input, delivery.value, plan.route);
    if (loss.empty()) level_.deliveries.push_back(std::move(plan));
    if (!loss.empty()) lose(caller ? caller : top_, "a waiting delivery is left out: " + loss);
  }

  // Objects that are in the order of their slots already, but for those that exist anyway, keep their own number.
  void takeOrder() {
    std::vector<std::uint32_t> made;
    for (std::uint32_t index = 0; index < objects_.size(); ++index) {
      level_.objects[index].order = index;
      if (!level_.objects[index].existing) made.push_back(index);
    }
    std::vector<std::uint32_t> bySlot = made;
    std::ranges::sort(bySlot, {}, [this](std::uint32_t index) { return SceneGraph::slotOf(*objects_[index]); });
    WorldState::of(world_).hud->keepDrawingOrder(bySlot, objects_);
    for (std::size_t i = 0; i < made.size(); ++i) level_.objects[bySlot[i]].order = made[i];
  }

  void takeSettings() {
    LevelSettings& settings = level_.settings;
    const Stage& stage = WorldState::of(world_).stage;
    if (stage.background.value != usual_.background.value) settings.background = world_.background();
    if (stage.ambient != usual_.ambient) settings.ambient = stage.ambient;
    if (stage.sun != usual_.sun) settings.sunColor = stage.sun;
    if (stage.toSun != usual_.toSun) settings.sunDirection = -stage.toSun;
    if (world_.sunShadows()) settings.sunShadows = true;
    if (world_.sunShadowDistance() != usualShadowDistance_) settings.sunShadowDistance = world_.sunShadowDistance();
    settings.atmosphere = captureAtmosphere(world_.atmosphere());
    const ImagePtr& sky = world_.atmosphere().sky.picture;
    if (sky && !sky->radiance.empty() && AssetSources::fileOf(world_.materials(), sky).empty())
      lose(top_, "the sky's picture has no file, so its light above 1 is left out");
    if (world_.physics().gravity() != usualGravity_) settings.gravity = world_.physics().gravity();
    const Transform root = top_->transform();
    if (root.matrix() != Mat4(1) || !top_->visible()) lose(top_, "the root's own pose and visibility are left out");
  }

  World& world_;
  Ref<Spatial> top_;
  bool whole_, live_ = false;
  Losses& losses_;
  SpareWorld spare_;
  ValueComparer values_;
  // Read before any constructor can change them.
  Ref<Camera> firstSpareCamera_ = spare_.world().camera();
  Stage usual_ = WorldState::of(spare_.world()).stage;
  float usualShadowDistance_ = spare_.world().sunShadowDistance();
  Vec3 usualGravity_ = spare_.world().physics().gravity();

  Blueprint level_;
  std::vector<Ref<Spatial>> objects_, twins_;
  std::unordered_map<Ref<Spatial>, std::uint32_t> indices_;
};

}  // namespace

Result<Snapshot> takeSnapshot(const Ref<Spatial>& top, Losses& losses) { return Capture(top, losses).snapshot(); }

Result<Blueprint> capture(const Ref<Spatial>& top, Losses& losses) { return Capture(top, losses).run(); }

}  // namespace tercet::detail
