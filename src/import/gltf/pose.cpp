#include "import/gltf/pose.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "import/finite.h"

namespace tercet::detail {
namespace {

// A target may move an attribute that the primitive lacks.
template <class Value, class Delta, class Add>
void addDeltas(std::vector<Value>& values, const std::vector<Delta>& deltas, Add add) {
  for (std::size_t i = 0; i < std::min(values.size(), deltas.size()); ++i) add(values[i], deltas[i]);
}

void applyTarget(const GltfPrimitive& primitive, const GltfPrimitive::Attributes& target, float weight,
                 MeshData& part) {
  const auto add = [weight](auto& value, auto delta) { value += delta * weight; };
  addDeltas(part.positions, primitive.read<Vec3>(target, "POSITION"), add);
  addDeltas(part.normals, primitive.read<Vec3>(target, "NORMAL"), add);
  addDeltas(part.uv0, primitive.read<Vec2>(target, "TEXCOORD_0"), add);
  addDeltas(part.uv1, primitive.read<Vec2>(target, "TEXCOORD_1"), add);
  addDeltas(part.tangents, primitive.read<Vec3>(target, "TANGENT"),
            [weight](Vec4& tangent, Vec3 delta) { tangent += Vec4(delta * weight, 0); });
  addDeltas(part.colors, primitive.readColors(target, 0),
            [weight](Color& color, Vec4 delta) { color = Color::from(color.rgba() + delta * weight); });
}

using Affine = glm::mat4x3;

// The weighted mean of each vertex's joints. A vertex with no weight stays where it is.
std::vector<Affine> blendJoints(const GltfPrimitive& primitive, std::span<const Mat4> joints) {
  const GltfPrimitive::Attributes& attributes = primitive.source().attributes;
  std::vector<Affine> blends(primitive.vertexCount(), Affine(0));
  std::vector<float> totals(blends.size());
  for (int set = 0;; ++set) {
    const std::string jointsKey = fmt::format("JOINTS_{}", set), weightsKey = fmt::format("WEIGHTS_{}", set);
    const int accessor = primitive.find(attributes, jointsKey);
    if (accessor < 0 && set > 0) break;
    if (accessor < 0 || !attributes.contains(weightsKey)) {
      refuse("{} is skinned, so it needs both {} and {}", primitive.name(), jointsKey, weightsKey);
    }
    const std::vector<std::uint32_t> chosen = primitive.accessors().readIntegers(accessor, 4, jointsKey);
    const std::vector<Vec4> weights = primitive.read<Vec4>(attributes, weightsKey);
    for (std::size_t i = 0; i < chosen.size(); ++i) {
      const float weight = weights[i / 4][static_cast<int>(i % 4)];
      if (weight == 0) continue;
      if (chosen[i] >= joints.size()) {
        refuse("{} uses joint {}, which is out of range: its skin has {}", primitive.name(), chosen[i], joints.size());
      }
      blends[i / 4] += Affine(joints[chosen[i]]) * weight;
      totals[i / 4] += weight;
    }
  }
  for (std::size_t i = 0; i < blends.size(); ++i) blends[i] = totals[i] != 0 ? blends[i] / totals[i] : Affine(1);
  return blends;
}

void reverseWinding(MeshData& part) {
  if (part.indices.empty()) {
    part.indices.resize(part.positions.size());
    std::iota(part.indices.begin(), part.indices.end(), 0u);
  }
  for (std::size_t i = 0; i < part.indices.size(); i += 3) std::swap(part.indices[i + 1], part.indices[i + 2]);
}

// In doubles, so that the square of no float overflows. A direction that is already right keeps its exact value.
Vec3 unitOrZero(Vec3 direction) {
  const glm::dvec3 wide(direction);
  const double length = glm::length(wide);
  return length == 0 || std::abs(length - 1) < 1e-6 ? direction : Vec3(wide / length);
}

}  // namespace

void applyMorphTargets(const GltfPrimitive& primitive, std::span<const double> weights, MeshData& part) {
  const auto& targets = primitive.source().targets;
  if (weights.empty() || targets.empty()) return;
  if (weights.size() != targets.size()) {
    refuse("{} has {} morph targets but is given {} weights", primitive.name(), targets.size(), weights.size());
  }
  constexpr std::uint64_t kTargetOverhead = 20;  // in numbers read
  primitive.accessors().spend(targets.size() * kTargetOverhead);
  for (std::size_t i = 0; i < targets.size(); ++i) {
    if (weights[i] != 0) applyTarget(primitive, targets[i], static_cast<float>(weights[i]), part);
  }
}

std::vector<Mat4> jointMatrices(const tinygltf::Skin& skin, std::span<const Mat4> worlds, GltfAccessors& accessors) {
  std::vector<Mat4> matrices;
  matrices.reserve(skin.joints.size());
  for (const int joint : skin.joints) matrices.push_back(item(worlds, joint));
  if (skin.inverseBindMatrices < 0) return matrices;

  // No more can be of use, and the accessor's own limits would allow a gigabyte of matrices.
  Budget({kNodeLimit.most, "inverse bind matrices in a skin"}).spend(accessors[skin.inverseBindMatrices].count);
  const std::vector<Mat4> inverseBinds = accessors.read<Mat4>(skin.inverseBindMatrices, "inverseBindMatrices");
  if (inverseBinds.size() < matrices.size()) {
    refuse("accessors[{}] has {} inverse bind matrices for a skin of {} joints", skin.inverseBindMatrices,
           inverseBinds.size(), matrices.size());
  }
  for (std::size_t i = 0; i < matrices.size(); ++i) matrices[i] *= inverseBinds[i];
  return matrices;
}

void applySkin(const GltfPrimitive& primitive, std::span<const Mat4> joints, MeshData& part) {
  const std::vector<Affine> blends = blendJoints(primitive, joints);
  std::size_t mirrored = 0;
  for (std::size_t i = 0; i < blends.size(); ++i) {
    const Mat3 axes(blends[i]);
    const float handedness = glm::determinant(axes) < 0 ? -1.0f : 1.0f;
    if (handedness < 0) ++mirrored;
    part.positions[i] = blends[i] * Vec4(part.positions[i], 1);
    if (!part.normals.empty()) {
      // The inverse transpose but for its length, and defined for a flattened joint too.
      const Mat3 cofactors(glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]), glm::cross(axes[0], axes[1]));
      part.normals[i] = cofactors * part.normals[i] * handedness;
    }
    if (!part.tangents.empty()) part.tangents[i] = Vec4(axes * Vec3(part.tangents[i]), part.tangents[i].w * handedness);
  }
  if (part.topology == Topology::Triangles && mirrored * 2 > blends.size()) reverseWinding(part);
}

void finishVertices(const GltfPrimitive& primitive, MeshData& part) {
  for (Vec3& normal : part.normals) normal = unitOrZero(normal);
  for (Vec4& tangent : part.tangents) tangent = Vec4(unitOrZero(Vec3(tangent)), tangent.w < 0 ? -1 : 1);

  const auto finite = [](const auto& values) {
    return std::ranges::all_of(values, [](auto v) { return allFinite(v); });
  };
  if (!finite(part.positions) || !finite(part.normals) || !finite(part.tangents) || !finite(part.uv0) ||
      !finite(part.uv1) || !std::ranges::all_of(part.colors, [](Color color) { return allFinite(color.rgba()); })) {
    refuse("{} has NaN or infinite numbers once its morph targets and skin are applied", primitive.name());
  }
}

}  // namespace tercet::detail
