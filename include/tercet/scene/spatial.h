#pragma once

#include <tercet/core/math.h>
#include <tercet/scene/held_moves.h>
#include <tercet/scene/ref.h>

#include <string>
#include <string_view>

namespace tercet {

class Node;
class World;

namespace detail {
class SceneGraph;
}

// Which pose stays as it is when an object changes parent.
enum class Keep : std::uint8_t { LocalPose, WorldPose };

// Layers are bits. A camera draws an object if they have one in common.
using Layers = std::uint32_t;
inline constexpr Layers kParentLayers = 0;  // what every object starts with
inline constexpr Layers kDefaultLayer = 1;  // the root's
inline constexpr Layers kAllLayers = 0xffffffff;

// Anything with a place in the world. Make one with World::spawn(); the world owns it.
// Every function here may be called at any time, from a derived class's constructor on.
class Spatial {
 public:
  Spatial();
  Spatial(const Spatial&) = delete;
  Spatial& operator=(const Spatial&) = delete;
  virtual ~Spatial();

  // Called by spawn(), straight after the constructor.
  virtual void onSpawn() {}

  // Called in place of onSpawn() for an object from a saved game, once all objects are there as they were saved.
  virtual void onLoad() {}

  // Called in each tick after the spawn, if the class overrides it and the object is awake.
  // Parents come before their children; otherwise the order is that of spawning.
  virtual void update(float /*seconds*/) {}

  // Called at the end of the tick in which the object is destroyed, but not when the whole world ends, a saved game is
  // loaded or the level is changed.
  virtual void onDestroy() {}

  World& world() const;

  const std::string& name() const;
  void setName(std::string_view name);

  // The names from the root down, such as "/tank/turret".
  std::string path() const;

  // Empty for the root, and in a destructor once the parent has been freed.
  Ref<Node> parent() const;

  // Makes it a child of the root.
  void detach(Keep keep = Keep::WorldPose);

  // Destroys it and all below it. Refs to them test false at once; they are freed at the end of the tick.
  // The world's camera is spared when something above it is destroyed, and stays where it is.
  void destroy();
  bool destroyed() const;

  // In the parent's space.
  Vec3 position() const;
  Quat rotation() const;
  Vec3 scale() const;
  Transform transform() const { return {position(), rotation(), scale()}; }
  void setPosition(Vec3 position) {
    detail::HeldMoves::hold<detail::HeldMoves::kPosition>(*this, &slot_, position, kNoRotation);
  }
  void setRotation(Quat rotation) {
    detail::HeldMoves::hold<detail::HeldMoves::kRotation>(*this, &slot_, Vec3(0), rotation);
  }
  void setPose(Vec3 position, Quat rotation) {
    detail::HeldMoves::hold<detail::HeldMoves::kBoth>(*this, &slot_, position, rotation);
  }
  void setScale(Vec3 scale);
  void setScale(float scale) { setScale(Vec3(scale)); }
  void setTransform(const Transform& transform);
  void move(Vec3 offset) { setPosition(position() + offset); }
  void rotate(Vec3 axis, float angle) { setRotation(axisAngle(axis, angle) * rotation()); }

  // A jump: it is never drawn on the way there, nor carried on past.
  void teleport(Vec3 position) { teleport(position, rotation()); }
  void teleport(Vec3 position, Quat rotation);

  // In the world. These are always current, and cost one step for each ancestor.
  Mat4 worldMatrix() const;
  Vec3 worldPosition() const;
  Quat worldRotation() const;
  Vec3 forward() const { return worldRotation() * kForward; }
  Vec3 right() const { return worldRotation() * kRight; }
  Vec3 up() const { return worldRotation() * kUp; }
  void setWorldPosition(Vec3 position);
  void setWorldRotation(Quat rotation);
  void lookAt(Vec3 target, Vec3 up = kUp);

  // Hiding an object hides all below it. It still updates and moves.
  bool visible() const;
  void setVisible(bool visible);

  Layers layers() const;
  void setLayers(Layers layers);

  // An object that is asleep gets no update() and costs no time, unless it has a velocity, which still moves it.
  bool awake() const;
  void setAwake(bool awake);

 private:
  friend class detail::SceneGraph;
  friend class Node;
  friend class Geometry;
  friend class Camera;
  friend class WorldObject;
  friend detail::Handle detail::handleOf(const Spatial* object);

  // It has changed parent and kept its world pose; `change` takes vectors from the old parent's space to the new.
  virtual void onSpaceChanged(const Mat3& /*change*/) {}

  detail::SceneGraph* graph_;
  std::uint32_t slot_;
  std::uint16_t pool_ = 0;
  bool hidden_ = false;
  bool asleep_ = false;
};

namespace detail {

template <class T>
bool isA(const Spatial* object) {
  return dynamic_cast<const T*>(object) != nullptr;
}

}  // namespace detail
}  // namespace tercet
