#pragma once

#include <tercet/world/world_object.h>

namespace tercet {

// Someone who walks: an upright capsule with its origin at its feet, which goes where it is told as far as the world
// allows. It moves late in each tick, after the platforms and doors around it, so a subclass's update() only has to
// say where to. Setting its velocity throws it. Up is +Y, and it is not meant to be scaled or tilted.
class Character : public WorldObject {
 public:
  float stepHeight = 0.35f;              // the highest ledge that it walks up, and down without falling
  float steepestSlope = radians(46.0f);  // it slides off what is steeper
  float jumpSpeed = 5;                   // metres a second, upwards
  float gravityScale = 1;
  float pushForce = 400;  // newtons, against the bodies that it walks into

  Character();

  // Of its capsule. They start as 0.35 and 1.8.
  float radius() const;
  float height() const;
  void setSize(float radius, float height);

  // The velocity that it tries to keep from now on, in the world's space. The vertical part is ignored.
  void walk(Vec3 metresPerSecond);
  Vec3 walkVelocity() const { return walk_; }

  // It jumps at its next move, if it is on the ground then.
  void jump() { jumping_ = true; }

  // Whether its last move left it standing, on what, and which way that faces.
  bool onGround() const { return onGround_; }
  Ref<WorldObject> ground() const { return ground_; }
  Vec3 groundNormal() const { return groundNormal_; }

 private:
  void advance(float seconds);

  Vec3 walk_{0};
  bool jumping_ = false;
  bool onGround_ = false;
  Ref<WorldObject> ground_;
  Vec3 groundNormal_ = kUp;
};

}  // namespace tercet
