#include "assets/animation/pose_bounds.h"

#include <algorithm>
#include <cmath>

namespace tercet::detail {
namespace {

using Volume = PoseBounds::Volume;

// As a share of the reach.
constexpr float kRoundingMargin = 1e-3f;

float farthestIn(const Aabb& box) { return glm::length(glm::max(-box.min, box.max)); }

// The least and the most that it can magnify a length, by Gershgorin's circles.
Vec2 stretchOf(const Mat4& matrix) {
  const Mat3 gram = glm::transpose(Mat3(matrix)) * Mat3(matrix);
  Vec2 squared(gram[0][0]);
  for (int i = 0; i < 3; ++i) {
    const float others = std::abs(gram[i][(i + 1) % 3]) + std::abs(gram[i][(i + 2) % 3]);
    squared = {std::min(squared.x, gram[i][i] - others), std::max(squared.y, gram[i][i] + others)};
  }
  return {glm::determinant(Mat3(matrix)) > 0 ? std::sqrt(std::max(squared.x, 0.0f)) : 0, std::sqrt(squared.y)};
}

// From a node's space to its parent's.
Volume carriedUp(const Volume& own, const NodeRange& range, const ModelNode& node) {
  if (own.box.empty()) return {};
  const float reach = own.reach * range.largestScale();
  Aabb box = Aabb::around(Vec3(0), Vec3(reach));
  if (!range.turns) {
    Aabb scaled;
    for (const Vec3 scale : {range.scale.min, range.scale.max}) {
      scaled.add(own.box.min * scale);
      scaled.add(own.box.max * scale);
    }
    const Aabb turned = scaled.transformed(glm::mat4_cast(node.transform.rotation));
    box = {glm::clamp(turned.min, box.min, box.max), glm::clamp(turned.max, box.min, box.max)};
  }
  box = {box.min + range.position.min, box.max + range.position.max};
  return {box, std::min(reach + farthestIn(range.position), farthestIn(box))};
}

// A blend of dual quaternions is divided by its length, which is at least this as all are on the heaviest's side.
float shortestBlend(std::span<const JointWeight> shares) {
  if (shares.size() < 2) return 1;
  const float rest = 1 - shares[0].weight - shares[1].weight;
  return glm::length(Vec2(shares[0].weight, std::max(shares[1].weight - rest, 0.0f)));
}

}  // namespace

void PoseBounds::Volume::add(const Volume& other) {
  box.add(other.box);
  reach = std::max(reach, other.reach);
}

Volume PoseBounds::Volume::padded(float margin) const {
  return box.empty() ? *this : Volume{{box.min - margin, box.max + margin}, reach + margin};
}

PoseBounds::PoseBounds(const Rig& rig)
    : rig_(rig),
      weightRanges_(rig.saved.weights.size()),
      longestOffsets_(rig.saved.weights.size()),
      held_(rig.anchors.size()) {
  const std::vector<NodeRange> ranges = rangesOf(rig.model.nodes(), rig.model.animations());
  const MeshPtr shown = rig.model.merged();
  for (std::size_t index = 0; index < rig.parts.size(); ++index) {
    if (rig.parts[index].features == 0) {
      for (const Vec3& position : shown->parts()[index].positions)
        still_.add({{position, position}, glm::length(position)});
      continue;
    }
    for (const Rig::Piece& piece : rig.parts[index].pieces) {
      const std::vector<Vec2>& played = ranges[piece.node].morphWeights;
      for (std::size_t i = 0; i < piece.data->morphTargets.size(); ++i) {
        const float saved = rig.saved.weights[piece.firstWeight + i];
        const Vec2 range = played.empty() ? Vec2(0) : played[i];
        weightRanges_[piece.firstWeight + i] = {std::min(range.x, saved), std::max({range.y, saved, 1.0f})};
      }
      addPiece(piece);
    }
  }
}

// A skinned vertex lies among the places that its joints would each take it to.
void PoseBounds::addPiece(const Rig::Piece& piece) {
  const MeshData& data = *piece.data;
  const JointWeight rigid{0, 1};
  const std::size_t each = data.jointsPerVertex();
  for (std::size_t vertex = 0; vertex < data.positions.size(); ++vertex) {
    Aabb morphed{data.positions[vertex], data.positions[vertex]};
    for (std::size_t i = 0; i < data.morphTargets.size(); ++i) {
      if (data.morphTargets[i].positions.empty()) continue;
      const Vec3 offset = data.morphTargets[i].positions[vertex];
      const Vec2 range = weightRanges_[piece.firstWeight + i];
      morphed.min += glm::min(offset * range.x, offset * range.y);
      morphed.max += glm::max(offset * range.x, offset * range.y);
      longestOffsets_[piece.firstWeight + i] = std::max(longestOffsets_[piece.firstWeight + i], glm::length(offset));
    }
    const auto shares =
        piece.skinned ? std::span(data.jointWeights).subspan(vertex * each, each) : std::span(&rigid, 1);
    for (const JointWeight& share : shares) {
      if (share.weight == 0) break;
      const Rig::Joint& joint = rig_.joints[piece.firstJoint + share.joint];
      const Aabb box = morphed.transformed(joint.inverseBind);
      held_[joint.node].add({box, farthestIn(box)});
    }
    if (!piece.skinned || data.dualQuaternion.empty() || data.dualQuaternion[vertex] == 0) continue;
    bulge_ = std::max(bulge_, 1 / shortestBlend(shares));
    dualReach_ = std::max(dualReach_, farthestIn(morphed));
  }
}

const PoseBounds::Envelope& PoseBounds::envelopeOf(const Timeline& timeline) {
  const std::span<const AnimationClip> all = rig_.model.animations();
  std::uint32_t only = Playback::kSavedPose;
  for (const Playback& playback : timeline.playbacks) {
    if (playback.clip == Playback::kSavedPose || playback.clip == only) continue;
    only = only == Playback::kSavedPose ? playback.clip : static_cast<std::uint32_t>(all.size());
  }
  auto found = envelopes_.find(only);
  if (found == envelopes_.end()) {
    const auto clips = only == Playback::kSavedPose ? all.first(0) : only < all.size() ? all.subspan(only, 1) : all;
    found = envelopes_.emplace(only, makeEnvelope(clips)).first;
  }
  return found->second;
}

PoseBounds::Envelope PoseBounds::makeEnvelope(std::span<const AnimationClip> clips) const {
  const std::span<const ModelNode> nodes = rig_.model.nodes();
  Envelope envelope{.ranges = rangesOf(nodes, clips)};
  std::vector<Volume> below = held_;
  for (std::size_t i = nodes.size(); i-- > 0;) {
    Volume& parent = nodes[i].parent < 0 ? envelope.mesh : below[static_cast<std::size_t>(nodes[i].parent)];
    parent.add(carriedUp(below[i], envelope.ranges[i], nodes[i]));
  }

  std::vector<Vec2> stretches(nodes.size());
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const Vec3 low = envelope.ranges[i].scale.min;
    stretches[i] = Vec2(std::max(std::min({low.x, low.y, low.z}), 0.0f), envelope.ranges[i].largestScale());
    if (nodes[i].parent >= 0) stretches[i] *= stretches[static_cast<std::size_t>(nodes[i].parent)];
  }
  float least = std::numeric_limits<float>::max();
  for (const Rig::Joint& joint : rig_.joints) {
    const Vec2 stretch = stretches[joint.node] * stretchOf(joint.inverseBind);
    envelope.scale = std::max(envelope.scale, stretch.y);
    if (joint.dual) least = std::min(least, stretch.x);
  }

  if (dualReach_ > 0) {
    // Stretches are blended first, which moves a vertex by as much as they differ. A mirror's is negative.
    const Volume stretched =
        envelope.mesh.padded((least > 0 ? envelope.scale - least : 2 * envelope.scale) * dualReach_);
    const float radius = bulge_ * glm::length(stretched.box.size()) / 2;
    const Vec3 center = stretched.box.center();
    envelope.mesh = {Aabb::around(center, Vec3(radius)),
                     std::min(bulge_ * stretched.reach, glm::length(center) + radius)};
  }
  envelope.mesh.add(still_);
  return envelope;
}

Volume PoseBounds::ofMesh(const Timeline& timeline, float overshoot) {
  const Envelope& envelope = envelopeOf(timeline);
  return envelope.mesh.padded(overshoot * envelope.scale * bulge_ + kRoundingMargin * envelope.mesh.reach);
}

float PoseBounds::overshootOf(std::uint32_t morph, float weight) const {
  float sum = 0;
  for (const std::uint32_t i : rig_.morphWeights[morph])
    sum += std::max({weightRanges_[i].x - weight, weight - weightRanges_[i].y, 0.0f}) * longestOffsets_[i];
  return sum;
}

Volume PoseBounds::ofBone(const Timeline& timeline, std::size_t node, float& scale) {
  const Envelope& envelope = envelopeOf(timeline);
  Volume volume{{Vec3(0), Vec3(0)}};
  scale = 1 + kRoundingMargin;
  for (int at = static_cast<int>(node); at >= 0;) {
    const auto index = static_cast<std::size_t>(at);
    volume = carriedUp(volume, envelope.ranges[index], rig_.model.nodes()[index]);
    scale *= envelope.ranges[index].largestScale();
    at = rig_.model.nodes()[index].parent;
  }
  return volume.padded(kRoundingMargin * volume.reach);
}

}  // namespace tercet::detail
