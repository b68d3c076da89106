#pragma once

#include "animation/models.h"
#include "support/world_fixture.h"

namespace tercet::test {

// A world at 60 Hz with one arm() in it.
class ArmFixture : public WorldFixture {
 protected:
  ArmFixture() {
    world.connect(robot, "OnAnimationEnd", [this](const Value& clip) { log.push_back(clip.as<std::string>()); });
  }

  Animator animator() { return robot->animator(); }
  Vec3 hand() { return animator().boneMatrix("hand")[3]; }

  ModelPtr model = world.meshes().createModel(arm());
  Ref<WorldObject> robot = world.spawnModel(model);
};

}  // namespace tercet::test
