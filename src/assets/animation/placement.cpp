#include "assets/animation/placement.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <tuple>

#include "assets/animation/tracks.h"

namespace tercet::detail {
namespace {

Vec3 unitOrZero(Vec3 v) {
  const float squared = glm::dot(v, v);
  return squared > 0 ? v * (1 / std::sqrt(squared)) : v;
}

// A matrix, with what normals and tangents need of it.
struct VertexFrame {
  explicit VertexFrame(const Mat4& matrix)
      : axes(matrix),
        origin(matrix[3]),
        handedness(glm::determinant(axes) < 0 ? -1.0f : 1.0f),
        normals(cofactorsOf(axes) * handedness) {}

  Mat3 axes;
  Vec3 origin;
  float handedness;
  Mat3 normals;
};

template <class T>
T* grown(std::vector<T>& array, std::size_t more) {
  array.resize(array.size() + more);
  return array.data() + array.size() - more;
}

// With no `from`, `count` vertices in order.
void appendCorners(std::span<const std::uint32_t> from, std::size_t count, std::uint32_t firstVertex, bool reversed,
                   std::vector<std::uint32_t>& to) {
  std::uint32_t* const added = grown(to, count);
  if (from.empty()) std::iota(added, added + count, firstVertex);
  std::transform(from.begin(), from.end(), added, [=](std::uint32_t index) { return firstVertex + index; });
  for (std::size_t i = 0; reversed && i < count; i += 3) std::swap(added[i], added[i + 1]);
}

}  // namespace

std::vector<NodePose> poseNodes(std::span<const ModelNode> nodes, const AnimationClip* clip, float time) {
  std::vector<NodePose> poses(nodes.size());
  std::vector<Transform> locals(nodes.size());
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    locals[i] = nodes[i].transform;
    poses[i].morphWeights = nodes[i].morphWeights;
  }
  for (const AnimationTrack& track : clip ? std::span(clip->tracks) : std::span<const AnimationTrack>()) {
    const auto node = static_cast<std::size_t>(track.node);
    if (track.property == AnimationTrack::Property::MorphWeights) {
      poses[node].morphWeights.resize(widthOf(track));
      sampleTrack(track, time, poses[node].morphWeights);
    } else {
      sampleTrack(track, time, locals[node]);
    }
  }
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const NodePose* parent = nodes[i].parent < 0 ? nullptr : &poses[static_cast<std::size_t>(nodes[i].parent)];
    poses[i].matrix = parent ? parent->matrix * locals[i].matrix() : locals[i].matrix();
    poses[i].visible = nodes[i].visible && (!parent || parent->visible);
  }
  return poses;
}

std::span<const MeshData> partsOf(const MeshModel& model, const ModelNode& node) {
  return node.mesh < 0 ? std::span<const MeshData>() : model.mesh(node.mesh)->parts();
}

// A model with one mesh keeps that mesh's parts.
std::vector<std::vector<PlacedPart>> groupParts(const MeshModel& model, std::span<const NodePose> poses) {
  std::vector<std::size_t> shown;
  for (std::size_t node = 0; node < poses.size(); ++node) {
    if (model.nodes()[node].mesh >= 0 && poses[node].visible) shown.push_back(node);
  }
  std::vector<std::vector<PlacedPart>> groups;
  std::map<std::tuple<const Material*, std::uint32_t, Topology>, std::size_t> groupFor;
  for (const std::size_t node : shown) {
    for (const MeshData& part : partsOf(model, model.nodes()[node])) {
      if (shown.size() == 1) groupFor.clear();
      const auto [entry, added] =
          groupFor.try_emplace({part.material.get(), part.layout().bits, part.topology}, groups.size());
      if (added) groups.emplace_back();
      groups[entry->second].push_back({node, &part});
    }
  }
  return groups;
}

std::uint32_t leadingJoint(const MeshData& part) {
  std::vector<double> totals(1);
  for (const JointWeight& share : part.jointWeights) {
    if (share.joint >= totals.size()) totals.resize(std::size_t{share.joint} + 1);
    totals[share.joint] += share.weight;
  }
  return static_cast<std::uint32_t>(std::ranges::max_element(totals) - totals.begin());
}

float largestScaleOf(const Mat4& matrix) {
  return std::max({glm::length(Vec3(matrix[0])), glm::length(Vec3(matrix[1])), glm::length(Vec3(matrix[2]))});
}

void appendIndices(const MeshData& part, std::uint32_t firstVertex, bool mirrored, float scale, MeshData& whole) {
  // Whichever of the two has fewer levels uses its coarsest again.
  while (whole.detailLevels.size() < part.detailLevels.size()) {
    whole.detailLevels.push_back(whole.detailLevels.empty() ? DetailLevel{whole.indices} : whole.detailLevels.back());
  }
  const bool reversed = mirrored && part.topology == Topology::Triangles;
  appendCorners(part.indices, part.indexCount(), firstVertex, reversed, whole.indices);
  for (std::size_t i = 0; i < whole.detailLevels.size(); ++i) {
    DetailLevel& level = whole.detailLevels[i];
    if (part.detailLevels.empty()) {
      appendCorners(part.indices, part.indexCount(), firstVertex, reversed, level.indices);
      continue;
    }
    const DetailLevel& own = part.detailLevels[std::min(i, part.detailLevels.size() - 1)];
    appendCorners(own.indices, own.indices.size(), firstVertex, reversed, level.indices);
    level.error = std::max(level.error, own.error * scale);
  }
}

NodePlacement::NodePlacement(std::span<const ModelNode> nodes, std::span<const Skin> skins,
                             std::span<const NodePose> poses, std::size_t node)
    : pose_(poses[node]) {
  for (std::size_t i = 0; i < pose_.morphWeights.size(); ++i) {
    if (pose_.morphWeights[i] != 0) morphs_.push_back(i);
  }
  if (nodes[node].skin < 0) return;
  const Skin& skin = skins[static_cast<std::size_t>(nodes[node].skin)];
  joints_.reserve(skin.joints.size());
  dualJoints_.reserve(skin.joints.size());
  for (std::size_t i = 0; i < skin.joints.size(); ++i) {
    joints_.push_back(poses[static_cast<std::size_t>(skin.joints[i])].matrix * skin.inverseBinds[i]);
    dualJoints_.push_back(DualJoint::from(joints_.back()));
  }
}

bool NodePlacement::deforms() const { return !joints_.empty() || !morphs_.empty(); }

void NodePlacement::append(const MeshData& part, MeshData& whole) const {
  const Mat4& leading = joints_.empty() ? pose_.matrix : joints_[leadingJoint(part)];
  appendIndices(part, static_cast<std::uint32_t>(whole.positions.size()), glm::determinant(Mat3(leading)) < 0,
                largestScaleOf(leading), whole);
  appendVertices(part, whole);
  whole.uv0.insert(whole.uv0.end(), part.uv0.begin(), part.uv0.end());
  whole.uv1.insert(whole.uv1.end(), part.uv1.begin(), part.uv1.end());
  whole.colors.insert(whole.colors.end(), part.colors.begin(), part.colors.end());
}

void NodePlacement::addBounds(const MeshData& part, Aabb& box, const Mat4& outer) const {
  const Mat4 rigid = outer * pose_.matrix;
  Aabb own;
  for (std::size_t i = 0; i < part.positions.size(); ++i) {
    const Vec4 position(morphed(part.positions[i], part, &MorphTarget::positions, i), 1);
    own.add(Vec3(joints_.empty() ? rigid * position : outer * (skinAt(part, i) * position)));
  }
  box.add(own);
}

void NodePlacement::appendVertices(const MeshData& part, MeshData& whole) const {
  Vec3* const positions = grown(whole.positions, part.positions.size());
  Vec3* const normals = grown(whole.normals, part.normals.size());
  Vec4* const tangents = grown(whole.tangents, part.tangents.size());
  VertexFrame frame(pose_.matrix);
  for (std::size_t i = 0; i < part.positions.size(); ++i) {
    if (!joints_.empty()) frame = VertexFrame(skinAt(part, i));
    positions[i] = frame.axes * morphed(part.positions[i], part, &MorphTarget::positions, i) + frame.origin;
    if (!part.normals.empty()) {
      normals[i] = unitOrZero(frame.normals * morphed(part.normals[i], part, &MorphTarget::normals, i));
    }
    if (!part.tangents.empty()) {
      const Vec3 along = morphed(Vec3(part.tangents[i]), part, &MorphTarget::tangents, i);
      tangents[i] = Vec4(unitOrZero(frame.axes * along), part.tangents[i].w * frame.handedness);
    }
  }
}

Mat4 NodePlacement::skinAt(const MeshData& part, std::size_t vertex) const {
  const std::size_t each = part.jointsPerVertex();
  const auto shares = std::span(part.jointWeights).subspan(vertex * each, each);
  Mat4 linear(0);
  for (const JointWeight& share : shares) linear += joints_[share.joint] * share.weight;
  const float blend = part.dualQuaternion.empty() ? 0 : part.dualQuaternion[vertex];
  if (blend == 0) return linear;
  DualJoint sum;
  for (const JointWeight& share : shares) sum.add(dualJoints_[share.joint], share.weight, dualJoints_[shares[0].joint]);
  return linear * (1 - blend) + sum.matrix() * blend;
}

Vec3 NodePlacement::morphed(Vec3 value, const MeshData& part, std::vector<Vec3> MorphTarget::*offsets,
                            std::size_t vertex) const {
  for (const std::size_t target : morphs_) {
    const std::vector<Vec3>& array = part.morphTargets[target].*offsets;
    if (!array.empty()) value += array[vertex] * pose_.morphWeights[target];
  }
  return value;
}

}  // namespace tercet::detail
