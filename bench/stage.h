#pragma once

#include <tercet/tercet.h>

#include "harness.h"

inline tercet::Vec3 vec(bench::Vec3 v) { return {v.x, v.y, v.z}; }
inline tercet::Quat quat(bench::Quat q) { return {q.w, q.x, q.y, q.z}; }

// What the rendered workloads have in common: the light, the camera, the assets and the drawing.
class Stage {
 public:
  // Runs the workload on a class derived from this one, and ends the program.
  template <class Engine, class Scene>
  static void run(tercet::Lockstep& game, const bench::Options& options) {
    runningGame_ = &game;
    bench::runScene<Engine, Scene>("tercet", options);
  }

  void render(const bench::Pose& camera);
  long inspect(const std::string& screenshot);

 protected:
  explicit Stage(const bench::Scene& scene);

  tercet::World& world() const { return world_; }
  void addMesh(const bench::Mesh& source);
  void addMaterial(bench::Vec3 colour);

  void dress(tercet::WorldObject& object, std::size_t mesh, std::size_t material) const {
    object.setMesh(meshes_[mesh]);
    object.setMaterial(materials_[material]);
  }

  // As many as TERCET_BENCH_IDLE says, around the field and at its density, where the camera never sees them.
  void addIdleObjects(const bench::Scene& scene);

 private:
  // The harness constructs its engine from the scene alone.
  static inline tercet::Lockstep* runningGame_ = nullptr;

  tercet::Lockstep& game_;
  tercet::World& world_;
  tercet::EffectPtr effect_;
  std::vector<tercet::MeshPtr> meshes_;
  std::vector<tercet::MaterialPtr> materials_;
};
