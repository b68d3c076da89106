// All that a saved game holds, as plain data. Objects are known by their slots, and assets by their numbers.
#pragma once

#include <tercet/core/lens.h>
#include <tercet/frame/atmosphere.h>
#include <tercet/reflect/value.h>

#include "core/archive.h"
#include "world/tick_functions.h"

namespace tercet::detail {

// Of what Dynamics and RigidBodies write. With another, bodies go on from their properties alone.
inline constexpr std::uint64_t kSavedPhysicsLayout = 1;

struct SavedChoice {
  std::string name{};
  std::int64_t value = 0;
};

struct SavedProperty {
  std::string name{};
  ValueKind kind = ValueKind::None;
  std::vector<SavedChoice> choices{};
};

struct SavedClass {
  std::string name{};
  std::vector<SavedProperty> properties{};
};

struct SavedCamera {
  Vec3 worldUp = kUp;
  Viewport viewport{};
  std::optional<Color> background{};
  std::uint32_t target = kNone, screenEffects = kNone;
};

struct SavedHolder {
  std::uint32_t prefab = kNone;
  std::vector<std::uint32_t> instances{};  // kNone for one that has gone
};

struct SavedObject {
  std::uint32_t slot = 0, generation = 0, parent = kNone;
  std::uint32_t objectClass = 0;
  bool exactClass = true;  // if not, its own class has no reflect()
  std::string name{};
  std::uint32_t maker = kNone, partKey = 0, partCount = 0;  // as in Origins::Part

  // Its places among its namesakes, among the objects of its class, and in the order of updates.
  std::uint32_t namePlace = 0, classPlace = 0;
  std::uint64_t updatePlace = 0;

  bool awake = true;
  Quat rotation = kNoRotation;  // as it was set, which may be of any length
  std::string values{};         // one for each of the class's properties
  std::string moreValues{};     // from SavesValues
  std::uint32_t parameters = kNone;
  std::optional<SavedCamera> camera{};
  std::optional<SavedHolder> holder{};
};

struct SavedSurroundings {
  Color background{}, sun{}, ambient{};
  Vec3 toSun{0}, gravity{0};
  bool sunShadows = false;
  float sunShadowDistance = 0;
  Atmosphere atmosphere{};  // but for the sky's picture
  std::uint32_t skyPicture = kNone;
};

struct SavedWorld {
  std::uint64_t tick = 0, random = 0;
  std::string assets{};  // JSON; see KeptAssets
  std::vector<SavedClass> classes{};
  std::vector<SavedObject> objects{};  // depth first, from the root
  std::vector<std::uint32_t> freeSlots{};
  std::vector<std::string> typeOrder{};
  std::vector<std::uint32_t> moving{};   // in the order of Bodies
  std::vector<std::uint32_t> cameras{};  // the world's, and then those that were added
  SavedSurroundings surroundings{};
  TickFunctions::Saved functions{};
  std::uint64_t timerCount = 0;  // of the functions that waited in the Schedule

  // Each is read by the part of the engine that wrote it.
  std::string wiring{}, clips{}, contacts{};
  std::uint64_t physicsLayout = kSavedPhysicsLayout;
  std::string physics{};

  std::uint32_t slotCount() const { return static_cast<std::uint32_t>(objects.size() + freeSlots.size()); }

  std::string encode();

  // Nothing if it is cut short, or its slots and classes do not agree.
  static std::optional<SavedWorld> decode(std::string_view bytes);
};

}  // namespace tercet::detail
