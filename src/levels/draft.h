// A load between its two steps: prefabs have been expanded, and values and names are still as they were written.
#pragma once

#include "levels/blueprint.h"
#include "levels/level_files.h"

namespace tercet::detail {

// Some JSON, and all that is needed to read it later.
struct Written {
  LevelFile* file = nullptr;
  const JsonValue* json = nullptr;
  const JsonValue* owner = nullptr;  // the object that it is part of
  std::uint32_t scope = 0;

  explicit operator bool() const { return json != nullptr; }
  Written with(const JsonValue* other) const { return {file, other, owner, scope}; }

  // Its mistakes name the node, if the file is a model.
  FieldReader& fields() const;
  void mistake(std::string_view cause) const { fields().mistake(*json, cause); }
};

// The objects that a level, or one instance of a prefab, defines. Names are looked for from the inside out.
struct Scope {
  std::uint32_t outer = kNone;
  std::uint32_t begin = 0, end = 0;
  bool isPrefab = false;
  std::string topName{};  // what the prefab calls its top object, which an instance may rename
};

struct DraftObject {
  ObjectPlan plan{};  // its class is null after a mistake
  Written source{};
  std::uint32_t end = 0;  // of the objects below it
  std::optional<bool> solid{};
  std::vector<std::pair<const PropertyView*, Written>> properties{};  // the last for a property wins
  std::vector<Written> connections{}, parameters{};
  PrefabSource spawns{};
  Written spawned{}, screenEffects{};
};

// The objects that become one Blueprint: what is being loaded, or a prefab that something in it spawns.
struct DraftUnit {
  PrefabSource source{};
  std::uint32_t scope = 0;
  bool standsAlone = false;  // it is not known what will be around it, so no name is unknown
};

struct Draft {
  std::vector<DraftObject> objects;
  std::vector<Scope> scopes;
  std::vector<DraftUnit> units;
  std::uint32_t reachable = 0;  // the objects after so many are of unused prefabs, which are only checked
  std::map<std::pair<std::uint32_t, std::string>, std::uint32_t> ids;  // by scope
  std::vector<Written> deliveries;
  std::vector<std::string> external;
  LevelSettings settings;
};

enum class LoadAs : std::uint8_t { Level, Prefab };

// Nothing if a limit is passed.
std::optional<Draft> draftOf(LevelFiles& files, PrefabSource source, LoadAs role);

// Reads the values, resolves the names and checks the wiring. The result is of no use if it notes a mistake.
std::shared_ptr<const Blueprint> link(World& world, LevelFiles& files, Draft& draft);

}  // namespace tercet::detail
