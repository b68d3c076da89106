#include "harder.h"

#include "runs.h"

namespace {

class Chaser : public tercet::WorldObject {
 public:
  explicit Chaser(const bench::Chase& chase) : chase_(chase) {}

  void update(float /*seconds*/) override {
    const tercet::Vec3 here = position();
    const bench::Pose pose = chase_.next({here.x, here.y, here.z});
    setPose(vec(pose.p), quat(pose.q));
  }

 private:
  bench::Chase chase_;
};

class HarderGame : public Stage {
 public:
  HarderGame(const bench::HarderScene& scene, const bench::Options&) : Stage(scene), scene_(scene) {}

  void build() {
    for (int m = 0; m < scene_.meshCount(); ++m) addMesh(scene_.mesh(m));
    for (int m = 0; m < scene_.materialCount(); ++m) addMaterial(scene_.tint(m));
    objects_.reserve(scene_.objects.size());
    for (int i = 0; i < scene_.count; ++i) create(i);
    addIdleObjects(scene_);
  }

  void move(int i, const bench::Pose& pose) {
    objects_[static_cast<std::size_t>(i)]->setPose(vec(pose.p), quat(pose.q));
  }

 private:
  void create(int i) {
    if (scene_.chases(i)) {
      objects_.emplace_back(world().spawn<Chaser>({}, scene_.chase(i)));
    } else {
      objects_.push_back(world().spawn());
    }
    tercet::WorldObject& object = *objects_.back();
    dress(object, scene_.look(i).mesh, scene_.look(i).material);
    move(i, scene_.start(i));
    if (scene_.scaled()) object.setScale(scene_.scale(i));
    if (scene_.coasts(i)) {
      const bench::HarderScene::Motion& motion = scene_.motions[static_cast<std::size_t>(i)];
      object.setVelocity(vec(motion.velocity));
      object.setAngularVelocity(vec(motion.angularVelocity));
    }
  }

  const bench::HarderScene& scene_;
  std::vector<tercet::Ref<tercet::WorldObject>> objects_;
};

}  // namespace

void runHarder(tercet::Lockstep& game, const bench::Options& options) {
  Stage::run<HarderGame, bench::HarderScene>(game, options);
}
