// Objects that have been checked and are yet to be made. Files are read into this form, and written from it.
#pragma once

#include <tercet/frame/atmosphere.h>
#include <tercet/levels/prefab.h>
#include <tercet/reflect/class_view.h>
#include <tercet/reflect/connection.h>
#include <tercet/scene/camera.h>

#include <optional>

#include "core/slab.h"

namespace tercet::detail {

inline constexpr int kLevelVersion = 1;
inline constexpr int kMaxTreeDepth = 100;  // within one file
inline constexpr int kMaxPrefabNesting = 32;
inline constexpr std::uint64_t kMaxLevelObjects = 2'000'000;
inline constexpr std::uint64_t kMaxLevelConnections = 4'000'000;
inline constexpr std::uint64_t kMaxExpandedValues = 50'000'000;

// Properties that an object may have as keys of its own: the three of its pose, and then its assets.
inline constexpr std::string_view kShorthandKeys[] = {"position", "rotation", "scale", "mesh",
                                                      "material", "effect",   "shape"};

// An object of the same blueprint, or else a name that is looked up in the world, or else nothing.
struct Reference {
  std::uint32_t object = kNone;
  std::string name{};
  Ref<Spatial> live{};  // in a Snapshot, this takes the place of a name

  bool empty() const { return object == kNone && name.empty() && !live; }
};

struct PlannedValue {
  Value value{};
  Reference reference{};  // if the value is of kind Object
};

struct PropertyPlan {
  const PropertyView* property = nullptr;
  PlannedValue planned{};
};

struct ConnectionPlan {
  std::string output{}, input{};
  Reference target{};
  float delay = 0;
  int times = kEveryTime;
  PlannedValue parameter{};
};

struct DeliveryPlan {
  ConnectionPlan route{};  // with no output
  Reference caller{}, activator{};
};

struct ObjectPlan {
  const ClassView* objectClass = nullptr;
  std::string name{};
  std::uint32_t parent = kNone;
  std::uint32_t order = 0;  // objects are made in this order, which decides their updates' and the hash
  bool existing = false;    // its parent's constructor makes it, or it is the world's camera
  bool active = false;      // a camera to see the world through
  std::optional<bool> awake{};
  std::vector<PropertyPlan> properties{};               // in the order that the class declares them
  std::shared_ptr<const ParameterValues> parameters{};  // of its effect; few have any
  std::shared_ptr<const std::vector<ScreenEffect>> screenEffects{};
  std::vector<ConnectionPlan> connections{};
  std::shared_ptr<const Blueprint> spawns{};
  std::vector<Reference> spawned{};
};

// The parts of an Atmosphere that a level gives.
struct AtmospherePlan {
  std::optional<Sky> sky{};
  std::optional<Fog> fog{};
  std::optional<float> exposure{};
  std::optional<ToneMapping> toneMapping{};
};

struct LevelSettings {
  std::optional<Color> background{}, ambient{}, sunColor{};
  std::optional<Vec3> sunDirection{}, gravity{};
  std::optional<bool> sunShadows{};
  std::optional<float> sunShadowDistance{};
  AtmospherePlan atmosphere{};
};

struct Blueprint {
  std::string name{};                 // of a prefab
  std::vector<ObjectPlan> objects{};  // depth first; a prefab's are all below the first
  std::vector<DeliveryPlan> deliveries{};
  LevelSettings settings{};

  static Prefab wrap(std::shared_ptr<const Blueprint> blueprint) {
    Prefab prefab;
    prefab.blueprint_ = std::move(blueprint);
    return prefab;
  }
  static const std::shared_ptr<const Blueprint>& of(const Prefab& prefab) { return prefab.blueprint_; }
};

}  // namespace tercet::detail
