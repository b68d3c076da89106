// The part of World::spawn() that does not depend on the class. Nothing here is for games to use.
#pragma once

#include <tercet/scene/spatial.h>

#include <type_traits>
#include <typeinfo>

namespace tercet::detail {

struct ClassInfo {
  const std::type_info* type;
  std::size_t size, alignment;
  bool updates;
};

template <class T>
ClassInfo classInfo() {
  // An override has another type than Spatial's own update(), or cannot be named from here.
  constexpr bool kInherited = requires { requires std::is_same_v<decltype(&T::update), decltype(&Spatial::update)>; };
  return {&typeid(T), sizeof(T), alignof(T), !kInherited};
}

// Holds a slot and memory while an object is constructed, and gives them back if its constructor throws.
class Spawning {
 public:
  Spawning(SceneGraph& graph, const ClassInfo& info, std::string_view name);
  Spawning(const Spawning&) = delete;
  Spawning& operator=(const Spawning&) = delete;
  ~Spawning();

  void* memory() const { return memory_; }

  // The object has been constructed. Unless told otherwise, this calls its onSpawn().
  void finish(bool callsHook = true);

 private:
  friend class tercet::Spatial;

  SceneGraph& graph_;
  Spawning* outer_;
  std::uint16_t pool_;
  std::uint32_t slot_ = 0;
  void* memory_ = nullptr;
  bool claimed_ = false, finished_ = false;
};

}  // namespace tercet::detail
