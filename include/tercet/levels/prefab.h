#pragma once

#include <tercet/core/result.h>
#include <tercet/scene/spatial.h>

#include <memory>
#include <vector>

namespace tercet {

namespace detail {
struct Blueprint;
}

// A tree of objects and their wiring, read and checked once, and ready to be made any number of times.
// It never changes, and copies share it.
class Prefab {
 public:
  Prefab() = default;

  explicit operator bool() const { return blueprint_ != nullptr; }

  // Makes a copy as a child of the root, and gives its top object. With no `name`, that has the prefab's own.
  // An empty Prefab stops the program.
  Ref<Spatial> spawn(World& world, Vec3 position = Vec3(0), Quat rotation = kNoRotation,
                     std::string_view name = {}) const;

 private:
  friend struct detail::Blueprint;
  std::shared_ptr<const detail::Blueprint> blueprint_;
};

// All of a level or model file, or one of its "prefabs": "parts.json#gate". Errors are as loadLevel()'s.
Result<Prefab> loadPrefab(World& world, std::string_view file);

// A second base for a class that spawns a prefab. A level fills it in from the key "spawns", and saves it.
struct PrefabHolder {
  Prefab prefab{};
  std::vector<Ref<Spatial>> instances{};  // those that the class keeps track of
};

}  // namespace tercet
