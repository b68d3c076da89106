#pragma once

#include <tercet/frame/stats.h>

#include <map>

#include "core/jobs.h"
#include "render/animation/drawn_rig.h"
#include "render/gpu_looks.h"
#include "render/instance_table.h"
#include "render/render_scene.h"

namespace tercet::detail {

// Works out the poses of the animated objects that a camera or its shadows show. Each goes into the InstanceTable
// right after its object's matrix, so the instance's number leads the shader to both.
class Poser {
 public:
  Poser(gpu::Device& device, GpuLooks& looks, RenderScene& scene, InstanceTable& instances, Jobs& jobs)
      : device_(device), looks_(looks), scene_(scene), instances_(instances), jobs_(jobs) {}

  // After the scene has had the packet.
  void apply(const Packet& packet);

  void beginCamera(float phase);

  // The object's number in the InstanceTable. It may be asked for again, for a shadow.
  std::uint32_t instance(std::uint32_t slot, std::uint32_t look, const Affine& world);

  // For an object that is RenderScene::kOnBone: its transform in its parent's space.
  Affine boneMatrix(std::uint32_t slot, float phase);

  // After culling and before the table is sent: fills in the poses, and binds what the shaders need.
  void finish(FrameStats& stats);

 private:
  // What the latest record for a slot has said.
  struct State {
    std::shared_ptr<const DrawnRig> rig{};
    std::uint32_t bone = kNone;
    std::uint64_t serial = 0;
    double since = 0;
    Timeline timeline{}, earlier{};  // when interpolating, the second is drawn until `since`
    bool hasEarlier = false;
    std::vector<MorphSetting> morphs{};
  };

  struct Entry {
    std::uint32_t state = kNone;
    std::uint32_t shown = 0;  // where it lies in `shown_`, if that says so too
  };

  struct Shown {
    std::uint32_t slot, instance;
    const DrawnRig* rig;
    const State* state;  // null for the saved pose
  };

  struct Scratch {
    PoseSampler sampler;
    ScratchVector<Affine> links;
  };

  std::shared_ptr<const DrawnRig> drawnRig(const std::shared_ptr<const Rig>& rig);
  void take(const AnimationRecord& record);
  void forget(std::uint32_t slot);
  void bound(std::uint32_t slot);
  void boundBone(std::uint32_t slot, const State& bone);
  const State* stateOf(std::uint32_t slot) const;
  const State* ownerOf(std::uint32_t slot, const State& bone) const;
  const LocalPose& sample(const State& state, float phase, PoseSampler& sampler) const;
  void write(const Shown& shown, Scratch& scratch) const;

  gpu::Device& device_;
  GpuLooks& looks_;
  RenderScene& scene_;
  InstanceTable& instances_;
  Jobs& jobs_;

  std::map<const Rig*, std::weak_ptr<const DrawnRig>> rigs_;
  std::vector<std::shared_ptr<const DrawnRig>> rigsByLook_;
  SparseColumn<Entry> entries_;
  Slab<State> states_;
  std::vector<std::uint32_t> changed_;  // slots whose bounds cover the latest packet's changes
  double tick_ = 0;
  bool interpolating_ = false;

  // For one camera.
  float phase_ = 0;
  std::vector<Shown> shown_;
  std::vector<Scratch> scratch_ = std::vector<Scratch>(1);
};

}  // namespace tercet::detail
