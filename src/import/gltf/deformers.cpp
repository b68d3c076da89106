#include "import/gltf/deformers.h"

#include <algorithm>

namespace tercet::detail {
namespace {

constexpr std::size_t kJointsInSet = 4;

std::size_t countJointSets(const GltfPrimitive& primitive) {
  const GltfPrimitive::Attributes& attributes = primitive.source().attributes;
  for (std::size_t set = 0;; ++set) {
    const bool joints = primitive.find(attributes, fmt::format("JOINTS_{}", set)) >= 0;
    const bool weights = primitive.find(attributes, fmt::format("WEIGHTS_{}", set)) >= 0;
    if (set > 0 && !joints && !weights) return set;
    if (!joints || !weights)
      refuse("{0} is skinned, so it needs both JOINTS_{1} and WEIGHTS_{1}", primitive.name(), set);
  }
}

std::vector<JointWeight> readJointSets(const GltfPrimitive& primitive, std::size_t sets) {
  const GltfPrimitive::Attributes& attributes = primitive.source().attributes;
  const std::size_t each = sets * kJointsInSet;
  primitive.accessors().spendInfluences(std::uint64_t{primitive.vertexCount()} * each);
  std::vector<JointWeight> shares(primitive.vertexCount() * each);
  for (std::size_t set = 0; set < sets; ++set) {
    const std::string key = fmt::format("JOINTS_{}", set);
    const std::vector<std::uint32_t> joints =
        primitive.accessors().readIntegers(primitive.find(attributes, key), kJointsInSet, key);
    const std::vector<Vec4> weights = primitive.read<Vec4>(attributes, fmt::format("WEIGHTS_{}", set));
    for (std::size_t i = 0; i < joints.size(); ++i) {
      const std::size_t vertex = i / kJointsInSet, slot = i % kJointsInSet;
      const float weight = weights[vertex][static_cast<int>(slot)];
      if (weight < 0) refuse("{} has a negative weight in WEIGHTS_{}", primitive.name(), set);
      // Exporters leave anything in the joint of a slot that has no weight.
      if (weight > 0) shares[vertex * each + set * kJointsInSet + slot] = {joints[i], weight};
    }
  }
  return shares;
}

// Gives the number that have any weight.
std::size_t sortAndNormalize(std::span<JointWeight> shares) {
  std::sort(shares.begin(), shares.end(), [](const JointWeight& a, const JointWeight& b) {
    return a.weight != b.weight ? a.weight > b.weight : a.joint < b.joint;
  });
  double total = 0;
  std::size_t used = 0;
  for (; used < shares.size() && shares[used].weight > 0; ++used) total += shares[used].weight;
  for (JointWeight& share : shares.first(used)) share.weight = static_cast<float>(share.weight / total);
  return used;
}

}  // namespace

std::vector<JointWeight> readJointWeights(const GltfPrimitive& primitive, Warnings& warnings) {
  const std::size_t sets = countJointSets(primitive), stored = sets * kJointsInSet;
  std::vector<JointWeight> shares = readJointSets(primitive, sets);
  std::size_t needed = 1;
  bool loose = false;
  for (std::size_t first = 0; first < shares.size(); first += stored) {
    const std::size_t used = sortAndNormalize(std::span(shares).subspan(first, stored));
    if (used == 0) shares[first].weight = 1;
    loose = loose || used == 0;
    needed = std::max(needed, used);
  }
  if (loose) warnings.add(fmt::format("{} has vertices with no weight; they follow its first joint", primitive.name()));

  const std::size_t kept = shares.size() / stored * needed;
  for (std::size_t i = 0; i < kept; ++i) shares[i] = shares[i / needed * stored + i % needed];
  shares.resize(kept);
  shares.shrink_to_fit();
  return shares;
}

std::vector<MorphTarget> readMorphTargets(const GltfPrimitive& primitive, const MeshData& part,
                                          std::span<const std::string> names, Warnings& warnings) {
  const std::vector<GltfPrimitive::Attributes>& sources = primitive.source().targets;
  if (!sources.empty() && sources.size() != names.size()) {
    refuse("{} has {} morph targets, but another primitive of its mesh has {}", primitive.name(), sources.size(),
           names.size());
  }
  std::vector<MorphTarget> targets(names.size());
  for (std::size_t i = 0; i < names.size(); ++i) targets[i].name = names[i];
  for (std::size_t i = 0; i < sources.size(); ++i) {
    const auto offsets = [&](const char* key) {
      if (sources[i].contains(key)) primitive.accessors().spendInfluences(part.positions.size());
      return primitive.read<Vec3>(sources[i], key);
    };
    targets[i].positions = offsets("POSITION");
    if (!part.normals.empty()) targets[i].normals = offsets("NORMAL");
    if (!part.tangents.empty()) targets[i].tangents = offsets("TANGENT");
    for (const char* key : {"TEXCOORD_0", "TEXCOORD_1", "COLOR_0"}) {
      if (sources[i].contains(key)) warnings.add(fmt::format("morphing {} is not supported and is ignored", key));
    }
  }
  return targets;
}

Skin readSkin(const tinygltf::Skin& source, std::span<const int> places, GltfAccessors& accessors) {
  Skin skin;
  skin.joints.reserve(source.joints.size());
  for (const int joint : source.joints) skin.joints.push_back(item(places, joint));
  if (source.inverseBindMatrices >= 0) {
    // No more can be of use, and the accessor's own limits would allow a gigabyte of matrices.
    Budget({kNodeLimit.most, "inverse bind matrices in a skin"}).spend(accessors[source.inverseBindMatrices].count);
    skin.inverseBinds = accessors.read<Mat4>(source.inverseBindMatrices, "inverseBindMatrices");
    if (skin.inverseBinds.size() < skin.joints.size()) {
      refuse("accessors[{}] has {} inverse bind matrices for a skin of {} joints", source.inverseBindMatrices,
             skin.inverseBinds.size(), skin.joints.size());
    }
  }
  skin.inverseBinds.resize(skin.joints.size(), Mat4(1));
  skin.inverseBinds.shrink_to_fit();
  return skin;
}

}  // namespace tercet::detail
