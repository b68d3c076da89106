#include "runs.h"

namespace {

class BasicGame : public Stage {
 public:
  BasicGame(const bench::Scene& scene, const bench::Options&) : Stage(scene), scene_(scene) {}

  void build() {
    for (int m = 0; m < bench::kMeshes; ++m) addMesh(bench::makeMesh(m));
    for (int m = 0; m < bench::kMaterials; ++m) addMaterial(bench::colour(m));
    objects_.resize(scene_.objects.size());
    for (int i = 0; i < scene_.count; ++i) create(i);
    addIdleObjects(scene_);
  }

  void create(int i) {
    const bench::Object& source = scene_.objects[static_cast<std::size_t>(i)];
    object(i) = world().spawn<tercet::WorldObject>();
    dress(*object(i), source.mesh, source.material);
    if (source.parent >= 0) object(source.parent)->attach(object(i));
    move(i, scene_.pose(i, 0));
  }

  void destroy(int i) { object(i)->destroy(); }
  void move(int i, const bench::Pose& pose) { object(i)->setPose(vec(pose.p), quat(pose.q)); }

 private:
  tercet::Ref<tercet::WorldObject>& object(int i) { return objects_[static_cast<std::size_t>(i)]; }

  const bench::Scene& scene_;
  std::vector<tercet::Ref<tercet::WorldObject>> objects_;
};

}  // namespace

void runBasic(tercet::Lockstep& game, const bench::Options& options) {
  Stage::run<BasicGame, bench::Scene>(game, options);
}
