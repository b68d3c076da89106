#pragma once

#include <tercet/world/world.h>

namespace tercet::detail {

// An empty world that never ticks, with another's files. Objects are made in it to learn what their class does (its
// defaults, its parts, the values that it refuses) with no trace left in the real world.
class SpareWorld {
 public:
  explicit SpareWorld(World& real);
  ~SpareWorld();

  World& world();

  // It gets no onSpawn().
  Ref<Spatial> make(const ClassView& objectClass, std::string_view name = {});

 private:
  std::unique_ptr<WorldState> state_;
};

// Whether it is one of the engine's classes that hold only what they are given: they make no parts and refuse nothing.
bool isPlainClass(const ClassView& objectClass);

}  // namespace tercet::detail
