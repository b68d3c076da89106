#pragma once

#include <tercet/assets/animated_mesh.h>
#include <tercet/assets/animation_clip.h>
#include <tercet/assets/mesh.h>
#include <tercet/core/lens.h>

#include <atomic>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

namespace tercet {

struct ModelNode {
  std::string name{};
  int parent = -1;  // an earlier node, or -1
  int mesh = -1;    // for MeshModel::mesh(), or -1
  Transform transform{};
  int skin = -1, light = -1, camera = -1;  // indices into the model's lists, or -1
  std::vector<float> morphWeights{};       // in the saved pose: one for each morph target, or none for all 0
  bool visible = true;                     // false hides its children too
};

// A skinned vertex lies at the weighted sum of joint x inverse bind x vertex, in the model's space. As in glTF, the
// transform of the node that holds the mesh plays no part.
struct Skin {
  std::vector<int> joints{};  // nodes
  std::vector<Mat4> inverseBinds{};
};

// It shines along its node's -Z.
struct ModelLight {
  enum class Kind : std::uint8_t { Ambient, Directional, Point, Spot };

  Kind kind = Kind::Point;
  Color color{};
  float intensity = 1;  // 1 makes a white matte surface that faces it white; a point or spot light's, at 1 metre
  float range = 0;      // metres; 0 for as far as it can be seen
  float innerAngle = 0, outerAngle = kPi / 4;  // of a spot light, from its axis
};

namespace detail {
struct AssetSources;
struct ModelData;
struct ModelSource;
}  // namespace detail

// All that one file holds, shared by every object made from it: meshes, their materials and a tree of named nodes.
class MeshModel : public std::enable_shared_from_this<MeshModel> {
 public:
  const std::string& name() const { return name_; }
  std::span<const ModelNode> nodes() const { return nodes_; }
  std::span<const Skin> skins() const { return skins_; }
  std::span<const AnimationClip> animations() const { return animations_; }
  std::span<const ModelLight> lights() const { return lights_; }
  std::span<const Lens> cameras() const { return cameras_; }

  int meshCount() const { return static_cast<int>(meshes_.size()); }
  MeshPtr mesh(int index) const;

  // The whole model as one mesh, in its saved pose and without its hidden nodes.
  MeshPtr merged() const;

  // The same as a mesh that plays the clips.
  std::shared_ptr<const AnimatedMesh> animated() const;

  // These cover every visible node as it is placed, so a mesh on two nodes counts twice.
  Aabb bounds() const;
  std::size_t vertexCount() const;
  std::size_t triangleCount() const;

 private:
  friend class MeshManager;
  friend struct detail::AssetSources;
  MeshModel(std::string name, detail::ModelData data, const ShaderVariables& variables, detail::ModelSource source);

  // Whether they have been made yet.
  bool hasMerged() const { return whole_ != nullptr; }
  bool hasAnimated() const { return hasAnimated_; }

  std::string name_;
  std::shared_ptr<const detail::ModelSource> source_;
  std::vector<ModelNode> nodes_;
  std::vector<Skin> skins_;
  std::vector<AnimationClip> animations_;
  std::vector<ModelLight> lights_;
  std::vector<Lens> cameras_;
  std::vector<std::unique_ptr<StaticMesh>> meshes_;
  mutable std::unique_ptr<StaticMesh> merged_;
  mutable std::atomic<const StaticMesh*> whole_ = nullptr;  // `merged_`, or the only mesh if it needs no change
  mutable std::unique_ptr<AnimatedMesh> animated_;
  mutable std::atomic<bool> hasAnimated_ = false;
  mutable std::once_flag mergeOnce_, animateOnce_;
};

using ModelPtr = std::shared_ptr<const MeshModel>;

}  // namespace tercet
