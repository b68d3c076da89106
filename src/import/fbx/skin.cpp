#include "import/fbx/skin.h"

#include <cmath>
#include <glm/gtc/type_ptr.hpp>
#include <optional>

namespace tercet::detail::fbx {
namespace {

std::optional<glm::dmat4> readMatrix(const Record& record, Document& document) {
  if (!record) return std::nullopt;
  const std::vector<double> numbers = document.finiteNumbers(record);
  if (numbers.size() != 16) refuseAt(record, "{} has {} numbers instead of 16", record.name, numbers.size());
  return glm::dmat4(glm::dmat4x3(glm::make_mat4(numbers.data())));
}

// Calls visit(point, weight) for a deformer's weights.
template <class Visit>
void forEachWeight(const Object& deformer, std::string_view weightsName, std::size_t points, Document& document,
                   Visit visit) {
  const std::vector<double> indices = document.numbers(deformer["Indexes"]);
  const std::vector<double> weights = document.finiteNumbers(deformer[weightsName]);
  if (indices.size() != weights.size()) {
    refuseAt(*deformer.record, "the skin of {} has {} indices but {} weights", deformer.label(), indices.size(),
             weights.size());
  }
  bool stray = false;
  for (std::size_t i = 0; i < indices.size(); ++i) {
    const std::size_t point = indexBelow(indices[i], points);
    stray |= point == points;
    if (point < points && weights[i] > 1e-20) visit(static_cast<std::uint32_t>(point), narrow(weights[i]));
  }
  if (stray) document.warn("the skin of {} has weights for vertices that do not exist", deformer.label());
}

void writeDualQuaternionShares(const Object& skin, BuiltMesh& mesh, Document& document) {
  const std::string_view method = skin["SkinningType"].text();
  if (method != "DualQuaternion" && method != "Blend") return;
  std::vector<float> shares(mesh.polygons.points.size(), method == "Blend" ? 0.0f : 1.0f);
  if (method == "Blend" && skin["BlendWeights"]) {
    forEachWeight(skin, "BlendWeights", shares.size(), document,
                  [&](std::uint32_t point, float share) { shares[point] = std::min(share, 1.0f); });
  }
  for (BuiltPart& part : mesh.parts) {
    part.data.dualQuaternion.reserve(part.corners.size());
    for (const std::uint32_t corner : part.corners)
      part.data.dualQuaternion.push_back(shares[mesh.polygons.corners[corner]]);
  }
}

}  // namespace

struct SkinBinding::Influence {
  std::uint32_t point = 0;
  JointWeight share{};
};

SkinBinding::SkinBinding(const Object& geometry, BuiltMesh& mesh, const Rig& rig, Document& document) {
  const std::vector<const Object*> skins = geometry.all("Deformer", "Skin");
  if (skins.empty()) return;
  if (skins.size() > 1) document.warn("{} has {} skins; only the first is used", geometry.label(), skins.size());
  std::vector<Influence> influences = readClusters(*skins[0], mesh.polygons.points.size(), rig, document);
  if (empty()) return;
  writeWeights(std::move(influences), mesh, document);
  writeDualQuaternionShares(*skins[0], mesh, document);
}

std::vector<SkinBinding::Influence> SkinBinding::readClusters(const Object& skin, std::size_t points, const Rig& rig,
                                                              Document& document) {
  std::vector<Influence> influences;
  document.reading.spend(skin.sources.size() + skin.record->children.size());
  for (const Object* cluster : skin.all("Deformer", "Cluster")) {
    document.reading.spend(64 + cluster->sources.size() + cluster->record->children.size());
    const std::size_t before = influences.size();
    forEachWeight(*cluster, "Weights", points, document, [&](std::uint32_t point, float weight) {
      document.influences.spend(1);
      influences.push_back({point, {static_cast<std::uint32_t>(joints_.size()), weight}});
    });
    if (influences.size() == before) continue;
    const int joint = rig.nodeOf(cluster->first("Model"));
    if (joint < 0) {
      document.warn("the skin of {} has weights for a joint that is not in the file", skin.label());
      influences.resize(before);
      continue;
    }
    if ((*cluster)["Mode"].text() == "Additive")
      document.warn("the additive skin of {} is read as a plain one", skin.label());

    // As written, Transform leads from the mesh to the joint, and TransformLink from the joint to the world.
    const std::optional<glm::dmat4> toJoint = readMatrix((*cluster)["Transform"], document);
    const std::optional<glm::dmat4> toWorld = readMatrix((*cluster)["TransformLink"], document);
    if (!toJoint) refuseAt(*cluster->record, "the skin of {} has a joint with no Transform", skin.label());
    if (empty() && toWorld) meshAtBind_ = *toWorld * *toJoint;
    joints_.push_back(joint);
    inverseBinds_.push_back(narrow(rig.space().convert(*toJoint)));
  }
  return influences;
}

void SkinBinding::writeWeights(std::vector<Influence> influences, BuiltMesh& mesh, Document& document) {
  std::stable_sort(influences.begin(), influences.end(), [](const Influence& a, const Influence& b) {
    return a.point != b.point ? a.point < b.point : a.share.weight > b.share.weight;
  });
  std::vector<std::size_t> starts(mesh.polygons.points.size() + 1);
  for (const Influence& influence : influences) ++starts[std::size_t{influence.point} + 1];
  for (std::size_t i = 1; i < starts.size(); ++i) starts[i] += starts[i - 1];
  const auto influencesAt = [&](std::uint32_t corner) {
    const std::size_t point = mesh.polygons.corners[corner];
    return std::span(influences).subspan(starts[point], starts[point + 1] - starts[point]);
  };

  for (BuiltPart& part : mesh.parts) {
    std::size_t width = 1;
    for (const std::uint32_t corner : part.corners) width = std::max(width, influencesAt(corner).size());
    document.influences.spend(width * part.corners.size());
    part.data.jointWeights.resize(width * part.corners.size());
    for (std::size_t vertex = 0; vertex < part.corners.size(); ++vertex) {
      const std::span<const Influence> own = influencesAt(part.corners[vertex]);
      JointWeight* out = &part.data.jointWeights[vertex * width];
      double total = 0;
      for (const Influence& influence : own) total += influence.share.weight;
      for (const Influence& influence : own)
        *out++ = {influence.share.joint, static_cast<float>(influence.share.weight / total)};
      if (own.empty()) *out = {static_cast<std::uint32_t>(joints_.size()), 1};
      hasLoosePoints_ |= own.empty();
    }
  }
}

bool SkinBinding::leavesBindPose(const RigNode& node) const {
  if (!(std::abs(glm::determinant(meshAtBind_)) > 1e-30)) return false;
  if (node.worldChanges) return true;
  for (int column = 0; column < 4; ++column) {
    if (glm::distance(node.world[column], meshAtBind_[column]) > 1e-5 * glm::length(meshAtBind_[column])) return true;
  }
  return false;
}

// Maya skins a mesh where it was bound, and then moves the result by however far its node has moved since. Our skins
// ignore their node, so such a mesh gets a copy of the skeleton that its node carries.
Skin SkinBinding::skinFor(int node, Rig& rig, const Document& document) const {
  Skin skin{.joints = joints_, .inverseBinds = inverseBinds_};
  if (document.author() == Author::Maya && leavesBindPose(rig[node])) {
    int carrier = node;
    for (const Pose& pose : posesFor(glm::inverse(meshAtBind_))) {
      carrier = rig.addFixed(fmt::format("{}:bind", rig[node].name), carrier, pose);
    }
    skin.joints = rig.copyUnder(carrier, joints_);
  }
  if (hasLoosePoints_) {
    skin.joints.push_back(node);
    skin.inverseBinds.emplace_back(1);
  }
  return skin;
}

}  // namespace tercet::detail::fbx
