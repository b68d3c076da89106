#include "shell.h"

#include "field.h"

using namespace tercet;

namespace frenzy {
namespace {

constexpr Vec3 kGravity{0, -9.81f, 0};

// It shrinks to nothing in a second.
class Debris : public WorldObject {
 public:
  Debris(Vec3 from, bool glowing) {
    Random& random = world().random();
    setMesh(world().meshes().box(Vec3(0.6f)));
    setColor(Color::srgb(glowing ? 0xffa829 : 0x5c4426));
    if (glowing) setEffect(world().effects().unlit());
    setPosition(from);
    setVelocity(random.between({-6, 5, -6}, {6, 13, 6}));
    setAcceleration(kGravity * 2.0f);
    setAngularVelocity(random.between(Vec3(-8), Vec3(8)));
  }

  void update(float seconds) override {
    if (scale().x <= seconds) return destroy();
    setScale(scale() - seconds);
  }
};

}  // namespace

Shell::Shell(Vec3 from, Vec3 launchVelocity) {
  setMesh(world().meshes().load("shell.glb"));
  setPose(from, lookRotation(launchVelocity));
  setScale(2);
  setCollider({.shape = Shape::sphere(0.1f), .layers = kShellLayer, .mask = kGroundLayer | kPropLayer});
  setVelocity(launchVelocity);
  setAcceleration(kGravity);
}

void Shell::update(float) {
  if (position().y < -10) return destroy();  // it has flown off the edge of the ground
  setRotation(lookRotation(velocity()));
}

void Shell::onContactBegin(const Contact& contact) {
  for (int i = 0; i < 24; ++i) world().spawn<Debris>("debris", contact.point, i % 2 == 0);
  destroy();
}

}  // namespace frenzy
