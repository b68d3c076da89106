// No expression draws two random numbers in an order that the compiler may choose, so a seed is the same run with any.
#include <gtest/gtest.h>

#include "support/brute_force_partition.h"
#include "threads/havoc/havoc.h"

namespace tercet::test {
namespace {

constexpr int kDeepestMeddling = 4;
constexpr std::size_t kMostActors = 80;
constexpr int kCrowd = 140;  // enough for their parent to get a partition

}  // namespace

void Havoc::perhapsMeddle(int self, float chance) {
  if (random_.chance(chance)) meddle(self);
}

void Havoc::meddle(int self) {
  if (quiet_ || depth_ == kDeepestMeddling || testing::Test::HasFailure()) return;
  ++depth_;
  for (int left = 1 + below(3); left > 0; --left) {
    if (scene_.objects.size() == 1) spawn();
    const int id = self != SceneModel::kRoot && scene_.alive(self) && random_.chance(0.5f) ? self : anyActor();
    if (id == SceneModel::kRoot) break;
    ++tally_["changes"];
    const int roll = below(100);
    if (roll < 28) {
      changeTree(self, id);
    } else if (roll < 45) {
      changePose(id);
    } else if (roll < 63) {
      changeLook(id);
    } else if (roll < 92) {
      changeWiring(self, id);
    } else if (roll < 95) {
      wardrobe_.alterSomething(random_);
    } else if (roll < 99) {
      armCallback();
    } else {
      changePartition();
    }
  }
  --depth_;
}

void Havoc::changeTree(int self, int id) {
  const int roll = below(200);
  if (roll < 60) {
    if (scene_.objects.size() < kMostActors) spawn();
  } else if (roll < 85) {
    actors_.at(id)->destroy();
    noteDestroyed(scene_.remove(id));
  } else if (roll < 110) {
    attach(id, SceneModel::kRoot);
  } else if (roll < 198) {
    attach(id, !scene_.alive(self) && random_.chance(0.3f) ? self : anyActor());
  } else if (scene_.objects.size() < kMostActors) {
    spawnCrowd(id);
  }
}

void Havoc::changePose(int id) {
  PlainPose& pose = scene_.objects.at(id).pose;
  Actor& actor = *actors_.at(id);
  const bool onRoot = scene_.objects.at(id).parent == SceneModel::kRoot;
  for (double* part : {&pose.x, &pose.y, &pose.z}) *part = onRoot ? below(81) - 40 : below(17) - 8;
  pose.quarters = below(4);
  random_.chance(0.3f) ? actor.teleport(pose.position(), pose.rotation())
                       : actor.setPose(pose.position(), pose.rotation());
  pose.scale = random_.chance(0.8f) ? 1 : 0.5 + 1.5 * below(2);
  actor.setScale(static_cast<float>(pose.scale));
}

void Havoc::changeLook(int id) {
  SceneModel::Object& object = scene_.objects.at(id);
  Actor& actor = *actors_.at(id);
  switch (below(6)) {
    case 0: object.mesh = random_.below(Wardrobe::kMeshes); return actor.setMesh(wardrobe_.rendererOf(object).mesh);
    case 1:
      object.effect = random_.below(Wardrobe::kEffects);
      return actor.setEffect(wardrobe_.rendererOf(object).effect);
    case 2:
      object.material = random_.below(Wardrobe::kMaterials);
      return actor.setMaterial(wardrobe_.rendererOf(object).material);
    case 3: object.hidden = random_.chance(0.3f); return actor.setVisible(!object.hidden);
    case 4:
      object.solid = random_.chance(0.7f);
      return actor.setCollider(
          {.shape = object.solid ? Shape::box(Vec3(8)) : Shape(), .trigger = random_.chance(0.3f)});
    default:
      if (object.solid) checkCollider(id);
  }
}

void Havoc::changeWiring(int self, int id) {
  const Ref<Actor> actor = actors_.at(id);
  const WiringModel::Wire wire{id, anyActor(), random_.chance(0.5f) ? 0 : below(6),
                               random_.chance(0.5f) ? kEveryTime : 1 + below(3)};
  const float delay = static_cast<float>(wire.delay) * world_.tickSeconds();
  const int roll = below(20);
  if (roll < 8) {
    wiring_.connect(wire);
    world_.connect(actor, actors_.at(wire.target), "OnPing", "Ping", {.delay = delay, .times = wire.times});
  } else if (roll < 16) {
    const int source = scene_.alive(self) ? id : self;
    wiring_.fire(source, ++lastToken_, world_.tick());
    actors_.at(source)->onPing.fire(lastToken_);
  } else if (roll < 18) {
    wiring_.send(wire, ++lastToken_, world_.tick());
    EXPECT_TRUE(world_.send(actors_.at(wire.target), "Ping", lastToken_, {.delay = delay, .caller = actor}));
  } else if (roll < 19) {
    wiring_.cancelFrom(id);
    world_.cancelDeliveries(actor);
  } else if (const std::vector<Connection> made = world_.connections(actor); !made.empty()) {
    wiring_.disconnect(wiring_.wiresFrom(id).at(0).number);
    world_.disconnect(made[0].id);
  }
  checkWires(id);
}

void Havoc::changePartition() {
  const std::array<PartitionFactory, 4> factories{makeClusterPartition, makeOctree, makeQuadtree,
                                                  [] { return std::make_unique<BruteForcePartition>(); }};
  world_.setPartition(factories.at(random_.below(4)));
}

// Its own hooks may destroy it before this returns.
int Havoc::spawn() {
  const int id = ++lastId_;
  world_.spawn<Actor>("", id);
  if (!scene_.alive(id)) return id;
  SceneModel::Object& object = scene_.objects.at(id);
  object.mesh = random_.below(Wardrobe::kMeshes);
  object.effect = random_.below(Wardrobe::kEffects);
  object.material = random_.below(Wardrobe::kMaterials);
  actors_.at(id)->setRenderer(wardrobe_.rendererOf(object));
  changePose(id);
  changeLook(id);
  changeWiring(id, id);
  return id;
}

void Havoc::spawnCrowd(int parent) {
  quiet_ = true;
  for (int i = 0; i < kCrowd; ++i) attach(spawn(), parent);
  quiet_ = false;
  ++tally_["crowds"];
}

void Havoc::attach(int id, int parent) {
  if (scene_.isAtOrBelow(parent, id)) return;
  const Keep keep = random_.chance(0.5f) ? Keep::WorldPose : Keep::LocalPose;
  parent == SceneModel::kRoot ? actors_.at(id)->detach(keep) : actors_.at(parent)->attach(actors_.at(id), keep);
  scene_.alive(parent) ? scene_.attach(id, parent, keep == Keep::WorldPose) : noteDestroyed(scene_.remove(id, parent));
}

void Havoc::noteDestroyed(const std::vector<int>& ids) {
  for (const int gone : ids) {
    EXPECT_FALSE(actors_.at(gone));
    owedOnDestroy_.insert(gone);
  }
}

// A save, a load or a new level is asked for seldom, and at most one in a tick, so that the model knows its moment.
void Havoc::armCallback() {
  const Callback& callback = allCallbacks()[random_.below(static_cast<std::uint32_t>(allCallbacks().size()))];
  if (callback.kind == Callback::Kind::Reading) return;
  if (callback.kind >= Callback::Kind::AfterSave &&
      (!packetDue_ || !random_.chance(0.2f) || std::exchange(interludeAsked_, true)))
    return;
  callback.arm({world_, files_, [this](const InputEvent& event) { engine_.send(event); }},
               [this, &callback] { enterCallback(callback); });
}

void Havoc::enterCallback(const Callback& callback) {
  if (quiet_) return;
  if (callback.kind >= Callback::Kind::AfterSave) notePacketSent();
  if (callback.kind == Callback::Kind::InNewLevel) scene_ = {};
  if (callback.kind == Callback::Kind::AfterLoad) {
    // A saved game holds a copy of a mesh that has no file, which no later update reaches.
    for (const auto& [id, object] : scene_.objects) {
      if (object.mesh == Wardrobe::kUpdatedMesh) actors_.at(id)->setMesh(wardrobe_.rendererOf(object).mesh);
    }
  }
  ++tally_[callback.name];
  meddle();
}

// The root if there is none.
int Havoc::anyActor() {
  const auto count = static_cast<std::uint32_t>(scene_.objects.size() - 1);
  return count == 0 ? SceneModel::kRoot : std::next(scene_.objects.begin(), 1 + below(count))->first;
}

}  // namespace tercet::test
