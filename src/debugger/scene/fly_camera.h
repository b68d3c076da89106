#pragma once

#include "debugger/context.h"

namespace tercet::detail {

// Where the game's own camera is.
FreeCamera gameEye(World& world);

// The debugger's camera. It is no object, so the world knows nothing of it.
class FlyCamera {
 public:
  enum class Drag : std::uint8_t { None, Look, Slide, Orbit };

  bool isFree() const { return free_; }
  const FreeCamera& eye() const { return eye_; }

  // It sets out from where the game's camera is.
  void setFree(bool isFree, DebugContext& context);

  // Follows this frame's mouse and keys. Any movement frees it.
  void steer(DebugContext& context, Drag drag, float wheel);

  // Backs away from `bounds` until they fill the view.
  void frame(DebugContext& context, const Aabb& bounds);

 private:
  void turn(Vec2 pixels);
  Vec3 pivot() const { return eye_.position + eye_.rotation * kForward * distance_; }

  bool free_ = false;
  FreeCamera eye_;
  float yaw_ = 0, pitch_ = 0;
  float distance_ = 10;  // to what it orbits, in metres
  float speed_ = 8;      // metres a second
};

}  // namespace tercet::detail
