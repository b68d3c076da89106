#include "render/animation/deformed_part.h"

namespace tercet::detail {
namespace {

template <class T>
void appendAll(std::vector<T>& to, const std::vector<T>& from) {
  to.insert(to.end(), from.begin(), from.end());
}

class PartBuilder {
 public:
  PartBuilder(const Rig& rig, unsigned features) : rig_(rig), features_(features) {}

  // One draw has one winding, so a piece that a clip may mirror is there twice, and the shader drops one.
  void add(const Rig::Piece& piece) {
    const bool mirrored = glm::determinant(Mat3(piece.saved)) < 0;
    addWound(piece, mirrored);
    if (piece.flips) addWound(piece, !mirrored);
  }

  DeformedPart result;

 private:
  void addWound(const Rig::Piece& piece, bool mirrored) {
    const MeshData& data = *piece.data;
    MeshData& whole = result.vertices;
    whole.topology = data.topology;
    appendIndices(data, static_cast<std::uint32_t>(whole.positions.size()), mirrored, 1, whole);
    appendAll(whole.positions, data.positions);
    appendAll(whole.normals, data.normals);
    appendAll(whole.tangents, data.tangents);
    appendAll(whole.uv0, data.uv0);
    appendAll(whole.uv1, data.uv1);
    appendAll(whole.colors, data.colors);

    const float leader = piece.flips ? placeOf(piece.leadingJoint) : 0;
    for (std::size_t vertex = 0; vertex < data.positions.size(); ++vertex) {
      const std::size_t header = result.records.size();
      result.recordOf.push_back(static_cast<std::uint32_t>(header));
      result.records.emplace_back();
      if (features_ & kDeformFlat) result.records.emplace_back(data.positions[vertex], 0);
      const float pairs = addJoints(piece, vertex), morphs = addMorphs(piece, vertex);
      const float dual = piece.skinned && !data.dualQuaternion.empty() ? data.dualQuaternion[vertex] : 0;
      result.records[header] = {pairs, morphs, dual, mirrored ? -leader : leader};
    }
  }

  float placeOf(std::uint32_t joint) const { return static_cast<float>(rig_.joints[joint].place); }

  // These return how many they have added.
  float addJoints(const Rig::Piece& piece, std::size_t vertex) {
    const JointWeight rigid{0, 1};
    const std::size_t each = piece.data->jointsPerVertex();
    auto shares =
        piece.skinned ? std::span(piece.data->jointWeights).subspan(vertex * each, each) : std::span(&rigid, 1);
    while (shares.back().weight == 0) shares = shares.first(shares.size() - 1);
    float sum = 0, pairs = 0;
    for (const JointWeight& share : shares) sum += share.weight;
    for (std::size_t i = 0; i < shares.size(); i += 2, ++pairs) {
      const JointWeight first = shares[i], second = i + 1 < shares.size() ? shares[i + 1] : JointWeight{first.joint, 0};
      result.records.emplace_back(placeOf(piece.firstJoint + first.joint), first.weight / sum,
                                  placeOf(piece.firstJoint + second.joint), second.weight / sum);
    }
    return pairs;
  }

  float addMorphs(const Rig::Piece& piece, std::size_t vertex) {
    const auto at = [vertex](const std::vector<Vec3>& offsets) { return offsets.empty() ? Vec3(0) : offsets[vertex]; };
    float count = 0;
    std::uint32_t next = piece.firstWeight;
    for (const MorphTarget& target : piece.data->morphTargets) {
      const std::uint32_t weight = next++;
      const Vec3 position = at(target.positions);
      const Vec3 normal = piece.data->normals.empty() ? Vec3(0) : at(target.normals);
      const Vec3 tangent = piece.data->tangents.empty() ? Vec3(0) : at(target.tangents);
      if (position == Vec3(0) && normal == Vec3(0) && tangent == Vec3(0)) continue;
      result.records.emplace_back(position, static_cast<float>(weight));
      if (features_ & kDeformMorphNormals) result.records.emplace_back(normal, 0);
      if (features_ & kDeformMorphTangents) result.records.emplace_back(tangent, 0);
      ++count;
    }
    return count;
  }

  const Rig& rig_;
  unsigned features_;
};

}  // namespace

DeformedPart deformedPart(const Rig& rig, const Rig::Part& part) {
  PartBuilder builder(rig, part.features);
  for (const Rig::Piece& piece : part.pieces) builder.add(piece);
  return std::move(builder.result);
}

}  // namespace tercet::detail
