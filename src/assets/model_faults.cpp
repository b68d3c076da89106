#include "assets/model_faults.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "assets/material_maps.h"
#include "assets/model_limits.h"
#include "assets/number_scan.h"

namespace tercet::detail {
namespace {

// How far a sum of weights, or the squared length of a rotation, may be from 1.
constexpr float kUnitTolerance = 0.01f;

bool isAboutOne(float value) { return std::abs(value - 1) <= kUnitTolerance; }
bool isIndexOf(int index, std::size_t count) { return index >= 0 && static_cast<std::size_t>(index) < count; }
bool isIndexOrNone(int index, std::size_t count) { return index == -1 || isIndexOf(index, count); }

std::string faultInLengths(const MeshData& part) {
  const std::size_t vertices = part.positions.size();
  const std::pair<const char*, std::size_t> arrays[] = {
      {"normals", part.normals.size()}, {"tangents", part.tangents.size()},
      {"uv0", part.uv0.size()},         {"uv1", part.uv1.size()},
      {"colors", part.colors.size()},   {"dualQuaternion", part.dualQuaternion.size()}};
  for (const auto& [name, size] : arrays) {
    if (size != 0 && size != vertices) return fmt::format("has {} positions but {} {}", vertices, size, name);
  }
  for (const MorphTarget& target : part.morphTargets) {
    for (const std::size_t size : {target.positions.size(), target.normals.size(), target.tangents.size()}) {
      if (size != 0 && size != vertices)
        return fmt::format("has {} positions but a morph target of {}", vertices, size);
    }
  }
  if (part.jointsPerVertex() * vertices != part.jointWeights.size()) {
    return fmt::format("has {} joint weights, which its {} vertices cannot share equally", part.jointWeights.size(),
                       vertices);
  }
  return "";
}

std::string faultInIndices(const std::vector<std::uint32_t>& indices, std::size_t vertices) {
  if (allBelow(indices, vertices)) return "";
  const auto stray = std::ranges::find_if(indices, [&](std::uint32_t index) { return index >= vertices; });
  return stray == indices.end() ? "" : fmt::format("has the index {} but only {} vertices", *stray, vertices);
}

std::string faultInLongArrays(const MeshData& part) {
  std::string fault = faultInIndices(part.indices, part.positions.size());
  for (const DetailLevel& level : part.detailLevels) {
    if (fault.empty()) fault = faultInIndices(level.indices, part.positions.size());
  }
  if (!fault.empty()) return fault;
  const auto finiteTarget = [](const MorphTarget& target) {
    return isFinite(target.positions) && isFinite(target.normals) && isFinite(target.tangents);
  };
  const std::pair<const char*, bool> arrays[] = {
      {"position", isFinite(part.positions)}, {"normal", isFinite(part.normals)},
      {"tangent", isFinite(part.tangents)},   {"texture coordinate", isFinite(part.uv0) && isFinite(part.uv1)},
      {"colour", isFinite(part.colors)},      {"morph offset", std::ranges::all_of(part.morphTargets, finiteTarget)}};
  for (const auto& [name, finite] : arrays) {
    if (!finite) return fmt::format("has a {} that is NaN or infinite", name);
  }
  return "";
}

std::string faultInWeights(const MeshData& part) {
  const std::size_t each = part.jointsPerVertex();
  for (std::size_t first = 0; first < part.jointWeights.size(); first += each) {
    float sum = 0, previous = 1 + kUnitTolerance;
    bool ordered = true;
    for (const JointWeight& share : std::span(part.jointWeights).subspan(first, each)) {
      ordered = ordered && share.weight >= 0 && share.weight <= previous;
      sum += previous = share.weight;
    }
    if (!ordered || !isAboutOne(sum)) {
      return fmt::format("has joint weights at vertex {} that are not heaviest first and summing to 1", first / each);
    }
  }
  const bool shares = std::ranges::all_of(part.dualQuaternion, [](float share) { return share >= 0 && share <= 1; });
  return shares ? "" : "has a dualQuaternion that is not from 0 to 1";
}

std::string faultInShape(const MeshData& part) {
  const std::size_t corners = part.topology == Topology::Triangles ? 3 : part.topology == Topology::Lines ? 2 : 1;
  if (part.indexCount() % corners != 0) {
    return fmt::format("has {} corners, which is not a multiple of {}", part.indexCount(), corners);
  }
  float error = 0;
  for (const DetailLevel& level : part.detailLevels) {
    if (corners != 3 || level.indices.empty() || level.indices.size() % 3 != 0 ||
        level.indices.size() > part.indexCount()) {
      return "has a detail level that is not a shorter list of triangles";
    }
    if (!std::isfinite(level.error) || level.error < error) return "has detail levels whose errors do not rise";
    error = level.error;
  }
  return "";
}

std::string faultInMaterial(const Material& m) {
  bool finite =
      isFinite(m.color) && isFinite(m.emissive) &&
      isFinite(std::vector{m.metallic, m.roughness, m.specular, m.alphaCutoff, m.normalScale, m.occlusionStrength});
  for (const auto& [name, value] : m.variables) finite = finite && isFinite(value);
  for (const MaterialMap& slot : kMaterialMaps) {
    const TextureMap& map = m.*slot.member;
    if (map.image && !map.image->valid()) return fmt::format("has a {} whose size and pixels disagree", slot.name);
    if (map.uvSet != 0 && map.uvSet != 1) return fmt::format("has a {} with the UV set {}", slot.name, map.uvSet);
    finite = finite && isFinite(map.offset) && isFinite(map.scale) && isFinite(map.rotation);
  }
  return finite ? "" : "has a number that is NaN or infinite";
}

std::string faultInLight(const ModelLight& light) {
  if (!isFinite(light.color) || !isFinite(Vec4(light.intensity, light.range, light.innerAngle, light.outerAngle))) {
    return "has a number that is NaN or infinite";
  }
  if (light.intensity < 0 || light.range < 0) return "has a negative intensity or range";
  const bool cone =
      light.innerAngle >= 0 && light.innerAngle <= light.outerAngle && light.outerAngle <= kPi / 2 + 1e-4f;
  return light.kind != ModelLight::Kind::Spot || cone ? "" : "needs 0 <= inner angle <= outer angle <= 90 degrees";
}

std::string faultInLens(const Lens& lens) {
  const bool sees = isFinite(Vec3(lens.zoom, lens.nearDistance, lens.farDistance)) && lens.zoom > 0 &&
                    lens.farDistance > lens.nearDistance &&
                    (lens.orthographic || (lens.zoom < kPi && lens.nearDistance > 0));
  return sees ? "" : "has a field of view or distances with which nothing can be seen";
}

// What the nodes that use a mesh need to know of it.
struct MeshNeeds {
  std::uint64_t parts = 0, vertices = 0, indices = 0, influences = 0;
  std::size_t morphTargets = 0;
  std::uint64_t joints = 0;  // one more than the highest that it names
  bool allWeighted = true;
};

MeshNeeds needsOf(const std::vector<MeshData>& parts) {
  MeshNeeds needs{.parts = parts.size(), .morphTargets = parts.empty() ? 0 : parts[0].morphTargets.size()};
  for (const MeshData& part : parts) {
    needs.vertices += part.positions.size();
    needs.indices += part.indexCount();
    needs.influences += part.jointWeights.size();
    for (const MorphTarget& target : part.morphTargets) {
      needs.influences += target.positions.size() + target.normals.size() + target.tangents.size();
    }
    for (const JointWeight& share : part.jointWeights) {
      needs.joints = std::max(needs.joints, std::uint64_t{share.joint} + 1);
    }
    needs.allWeighted = needs.allWeighted && (!part.jointWeights.empty() || part.positions.empty());
  }
  return needs;
}

// Each check relies on those before it.
class ModelCheck {
 public:
  ModelCheck(const ModelData& model, LongArrays arrays) : model_(model), arrays_(arrays) {}

  std::string firstFault() && {
    const bool sound = each("mesh", model_.meshes, [this](const auto& parts) { return inMesh(parts); }) &&
                       each("skin", model_.skins, [this](const Skin& skin) { return inSkin(skin); }) &&
                       each("node", model_.nodes, [this](const ModelNode& node) { return inNode(node); }) &&
                       each("animation", model_.animations, [this](const auto& clip) { return inClip(clip); }) &&
                       each("light", model_.lights, faultInLight) && each("camera", model_.cameras, faultInLens);
    if (!sound) return std::move(fault_);
    if (!model_.nodeExtras.empty() && model_.nodeExtras.size() != model_.nodes.size()) {
      return fmt::format("has {} nodes but extras for {}", model_.nodes.size(), model_.nodeExtras.size());
    }
    return inSize();
  }

 private:
  template <class List, class Check>
  bool each(std::string_view kind, const List& list, const Check& check) {
    for (std::size_t i = 0; i < list.size() && fault_.empty(); ++i) {
      if (const std::string fault = check(list[i]); !fault.empty()) fault_ = fmt::format("{} {} {}", kind, i, fault);
    }
    return fault_.empty();
  }

  MeshNeeds needsAt(const ModelNode& node) const {
    return node.mesh < 0 ? MeshNeeds() : needs_[static_cast<std::size_t>(node.mesh)];
  }

  std::size_t jointsAt(const ModelNode& node) const {
    return node.skin < 0 ? 0 : model_.skins[static_cast<std::size_t>(node.skin)].joints.size();
  }

  std::string inMesh(const std::vector<MeshData>& parts) {
    for (const MeshData& part : parts) {
      if (std::string fault = faultIn(part, arrays_); !fault.empty()) return fault;
      if (part.morphTargets.size() != parts[0].morphTargets.size()) {
        return "has parts with different numbers of morph targets";
      }
      if (!part.material || !materials_.insert(part.material.get()).second) continue;
      if (const std::string fault = faultInMaterial(*part.material); !fault.empty()) {
        return fmt::format("uses a material that {}", fault);
      }
    }
    needs_.push_back(needsOf(parts));
    return "";
  }

  std::string inSkin(const Skin& skin) const {
    if (skin.joints.size() != skin.inverseBinds.size()) {
      return fmt::format("has {} joints but {} inverse bind matrices", skin.joints.size(), skin.inverseBinds.size());
    }
    for (const int joint : skin.joints) {
      if (!isIndexOf(joint, model_.nodes.size())) return fmt::format("has the joint {}, which is not a node", joint);
    }
    return isFinite(skin.inverseBinds) ? "" : "has an inverse bind matrix that is NaN or infinite";
  }

  std::string inNode(const ModelNode& node) {
    if (!isIndexOrNone(node.parent, worlds_.size())) return "has a parent that is not an earlier node";
    if (!isIndexOrNone(node.mesh, model_.meshes.size()) || !isIndexOrNone(node.skin, model_.skins.size()) ||
        !isIndexOrNone(node.light, model_.lights.size()) || !isIndexOrNone(node.camera, model_.cameras.size())) {
      return "has a mesh, skin, light or camera that is out of range";
    }
    const Mat4 local = node.transform.matrix();
    worlds_.push_back(node.parent < 0 ? local : worlds_[static_cast<std::size_t>(node.parent)] * local);
    if (!isFinite(worlds_.back())) return "has a transform that is NaN or infinite";
    if (!isAboutOne(glm::dot(node.transform.rotation, node.transform.rotation))) {
      return "has a rotation whose length is not 1";
    }
    const MeshNeeds needs = needsAt(node);
    if (!node.morphWeights.empty() && node.morphWeights.size() != needs.morphTargets) {
      return fmt::format("has {} morph weights for {} morph targets", node.morphWeights.size(), needs.morphTargets);
    }
    if (!isFinite(node.morphWeights)) return "has a morph weight that is NaN or infinite";
    if (node.skin < 0) return "";
    if (node.mesh < 0 || !needs.allWeighted) return "has a skin, but no mesh with joint weights in every part";
    if (needs.joints <= jointsAt(node)) return "";
    return fmt::format("has a mesh that uses joint {}, which is out of range: its skin has {}", needs.joints - 1,
                       jointsAt(node));
  }

  std::string inClip(const AnimationClip& clip) const {
    if (!std::isfinite(clip.duration()) || clip.duration() < 0) return "needs a finite start, and no earlier an end";
    for (const AnimationTrack& track : clip.tracks) {
      if (const std::string fault = inTrack(track); !fault.empty()) {
        return fmt::format("has a track for node {} {}", track.node, fault);
      }
    }
    return "";
  }

  std::string inTrack(const AnimationTrack& track) const {
    using Property = AnimationTrack::Property;
    if (!isIndexOf(track.node, model_.nodes.size())) return "but no such node";
    if (!isFinite(track.times) || !isFinite(track.values)) return "with a number that is NaN or infinite";
    if (track.times.empty() || !std::ranges::is_sorted(track.times)) return "whose times are missing or out of order";
    if (!std::isfinite(track.times.back() - track.times.front())) return "that lasts for ever";

    std::size_t width = track.property == Property::Rotation ? 4 : 3;
    if (track.property == Property::MorphWeights) {
      width = needsAt(model_.nodes[static_cast<std::size_t>(track.node)]).morphTargets;
    }
    if (width == 0) return "with weights for morph targets that it lacks";
    const std::size_t groups = track.interpolation == AnimationTrack::Interpolation::Cubic ? 3 : 1;
    if (const std::uint64_t wanted = std::uint64_t{track.times.size()} * groups * width;
        track.values.size() != wanted) {
      return fmt::format("with {} values where its keys need {}", track.values.size(), wanted);
    }
    for (std::size_t key = 0; track.property == Property::Rotation && key < track.times.size(); ++key) {
      const float* q = &track.values[(key * groups + groups / 2) * width];
      if (!isAboutOne(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3])) {
        return "with a rotation whose length is not 1";
      }
    }
    return "";
  }

  std::string inSize() const {
    MeshNeeds placed;
    for (const ModelNode& node : model_.nodes) {
      const MeshNeeds needs = needsAt(node);
      placed.parts += needs.parts;
      placed.vertices += needs.vertices;
      placed.indices += needs.indices;
      placed.influences += needs.influences;
      placed.joints += jointsAt(node) + needs.morphTargets * needs.parts;
    }
    const std::pair<Limit, std::uint64_t> totals[] = {
        {kNodeLimit, model_.nodes.size()}, {kMaterialLimit, materials_.size()}, {kPartLimit, placed.parts},
        {kVertexLimit, placed.vertices},   {kIndexLimit, placed.indices},       {kInfluenceLimit, placed.influences},
        {kDeformerLimit, placed.joints}};
    for (const auto& [limit, total] : totals) {
      if (total > limit.most) return fmt::format("is over the limit of {} {}", limit.most, limit.what);
    }
    return "";
  }

  const ModelData& model_;
  LongArrays arrays_;
  std::vector<MeshNeeds> needs_;  // of the meshes checked so far
  std::vector<Mat4> worlds_;      // of the nodes checked so far
  std::set<const Material*> materials_;
  std::string fault_;
};

}  // namespace

std::string faultIn(const MeshData& part, LongArrays arrays) {
  std::string fault = faultInLengths(part);
  if (fault.empty() && arrays == LongArrays::Unchecked) fault = faultInLongArrays(part);
  if (fault.empty()) fault = faultInShape(part);
  return fault.empty() ? faultInWeights(part) : fault;
}

std::string faultIn(const ModelData& model, LongArrays arrays) { return ModelCheck(model, arrays).firstFault(); }

}  // namespace tercet::detail
