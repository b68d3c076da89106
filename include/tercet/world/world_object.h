#pragma once

#include <tercet/scene/geometry.h>

namespace tercet {

// What games derive from: it has children, can be drawn, and moves by itself once it has a velocity.
// Like the position, all three vectors are in the parent's space. An object with none of them costs no time.
class WorldObject : public Geometry {
 public:
  Vec3 velocity() const;
  void setVelocity(Vec3 metresPerSecond);

  Vec3 acceleration() const;
  void setAcceleration(Vec3 metresPerSecondSquared);

  // Its direction is the axis, and its length the speed.
  Vec3 angularVelocity() const;
  void setAngularVelocity(Vec3 radiansPerSecond);

 private:
  void onSpaceChanged(const Mat3& change) override;
};

}  // namespace tercet
