#pragma once

#include <tercet/levels/saved_game.h>
#include <tercet/reflect/output.h>
#include <tercet/world/world_object.h>

namespace tercet {

template <class T>
class Class;

namespace detail {
class Walker;
}

// Someone who walks: an upright capsule with its origin at its feet, which goes where it is told as far as the world
// allows. It moves late in each tick, after the platforms and doors around it, so a subclass's update() only has to
// say where to. Setting its velocity throws it, and its body's gravityScale counts. Up is +Y, and it is not meant to
// be scaled or tilted. While it has a mass it is an ordinary body, and does not walk.
class Character : public WorldObject, public SavesValues {
 public:
  float stepHeight = 0.35f;              // the highest ledge that it walks up, and down without falling
  float steepestSlope = radians(46.0f);  // it slides off what is steeper
  float jumpSpeed = 5;                   // metres a second, upwards
  float pushForce = 400;                 // newtons, against the bodies that it walks into

  Output<float> onLanded;  // with the speed of its fall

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

  // A subclass with values of its own adds them after these.
  std::vector<Value> saveValues() const override;
  void loadValues(std::span<const Value> values) override;

  static void reflect(Class<Character>& c);

 private:
  template <class Self, class Visit>
  static void visitFields(Self& self, Visit& visit);

  void hold();
  void advance(float seconds);
  void takeThrow();
  Vec3 ride(detail::Walker& walker);
  float fly(detail::Walker& walker, float seconds);
  void push(const detail::Walker& walker, float seconds);
  void settle(const detail::Walker& walker, float seconds);
  void report(Vec3 worldVelocity);

  Vec3 walk_{0};
  Vec3 momentum_{0};  // level, besides the walk: from a throw, or a platform that it has left
  float fallSpeed_ = 0;
  bool jumping_ = false;

  // What its last move left, to tell what game code has set since.
  Ref<Node> parent_;
  Vec3 placed_{0}, reported_{0};

  bool onGround_ = false;
  Ref<WorldObject> ground_;
  Vec3 groundNormal_ = kUp;
  Mat4 groundMatrix_{1};
  Vec3 stoodAt_{0}, footOffset_{0}, parentForward_ = kForward;
};

}  // namespace tercet
