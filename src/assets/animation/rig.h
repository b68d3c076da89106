#pragma once

#include <tercet/assets/mesh_model.h>

#include <optional>

#include "assets/animation/packed_clip.h"
#include "assets/animation/placement.h"

namespace tercet::detail {

// What a part needs of the vertex shader: the bits of TERCET_DEFORM, as in deform.hlsli. 0 for a part that never moves.
enum DeformFeature : unsigned {
  kDeformJoints = 1,
  kDeformMorphs = 2,
  kDeformMorphNormals = 4,
  kDeformMorphTangents = 8,
  kDeformDual = 16,
  kDeformFlat = 32,   // it has no normals, and its triangles change shape
  kDeformFlips = 64,  // a clip may mirror it
};

// A model arranged for playing. It never changes, so both threads read it.
class Rig {
 public:
  // A node that some clip moves. Those between one link and the next are folded into `before`.
  struct Link {
    int parent = -1;  // an earlier link, or -1
    Mat4 before{1};
  };

  // A node's place in the space of the nearest link at or above it, or of the model.
  struct Anchor {
    int link = -1;
    Mat4 offset{1};
  };

  // A matrix that vertices use: one of a skin's, or a node's own for its rigid mesh.
  struct Joint {
    std::size_t node = 0;
    Mat4 inverseBind{1};
    bool dual = false;        // its stretch and its dual quaternion follow it, in two more places
    std::uint32_t place = 0;  // in a drawn pose, counted in matrices from the object's own
  };

  // A part of a node's mesh.
  struct Piece {
    const MeshData* data = nullptr;
    std::size_t node = 0;
    bool skinned = false, flips = false;
    std::uint32_t firstJoint = 0, leadingJoint = 0, firstWeight = 0;
    Mat4 saved{1};  // the leading joint's matrix in the saved pose
  };

  // One for each of the AnimatedMesh's.
  struct Part {
    std::vector<Piece> pieces{};
    unsigned features = 0;
  };

  static constexpr std::string_view kAllClips = "*";

  explicit Rig(const MeshModel& source);

  // Null unless it is an AnimatedMesh.
  static const Rig* of(const BaseMesh* mesh);

  // Whether any of it can look other than as saved.
  bool posed() const { return !joints.empty(); }

  // By name, then by name in any letter case, then by number.
  std::optional<std::uint32_t> findClip(std::string_view name) const;
  std::optional<std::uint32_t> findBone(std::string_view name) const;
  std::optional<std::uint32_t> findMorph(std::string_view name) const;
  std::string_view clipName(std::size_t clip) const;

  // To the model's space.
  Mat4 nodeMatrix(const LocalPose& pose, std::size_t node) const;
  std::vector<NodePose> nodePoses(const LocalPose& pose) const;

  void setMorph(std::uint32_t morph, float weight, LocalPose& pose) const {
    for (const std::uint32_t index : morphWeights[morph]) pose.weights[index] = weight;
  }

  const MeshModel& model;
  std::vector<std::string> clipNames, boneNames, morphNames;
  std::vector<std::vector<std::uint32_t>> morphWeights;  // for each name, those of a LocalPose that it stands for
  std::vector<Link> links;
  std::vector<Anchor> anchors;  // by node
  std::vector<Joint> joints;
  std::vector<Part> parts;
  std::vector<PackedClip> clips;  // the model's; and if it has several, all of them at once
  LocalPose saved;
  std::uint32_t poseSize = 1;  // in matrices: the object's own, the morph weights, and then the joints

 private:
  // Of a node's morph targets in a LocalPose.
  struct Weights {
    std::uint32_t first = 0, count = 0;
  };

  std::vector<bool> addLinks();
  void addMorphs(std::span<const NodePose> poses);
  void addParts(std::span<const NodePose> poses);
  void addJoints(std::span<const NodePose> poses, const std::vector<bool>& flips);
  unsigned featuresOf(const Part& part) const;
  PackedClip pack(std::span<const AnimationClip> together) const;

  std::vector<Weights> weights_;  // by node
  std::vector<bool> linked_;      // by node
};

}  // namespace tercet::detail
