#include "assets/animation/rig.h"

#include <algorithm>
#include <charconv>
#include <limits>
#include <map>
#include <utility>

#include "assets/animation/node_ranges.h"
#include "core/text.h"

namespace tercet::detail {
namespace {

template <class Named>
std::vector<std::string> uniqueNames(std::span<const Named> things) {
  std::map<std::string_view, std::size_t> owners{{"", things.size()}, {Rig::kAllClips, things.size()}};
  for (std::size_t i = 0; i < things.size(); ++i) owners.try_emplace(things[i].name, i);
  std::vector<std::string> names(things.size());
  for (std::size_t i = 0; i < things.size(); ++i) {
    const bool owns = owners[things[i].name] == i;
    names[i] = owns ? things[i].name : std::to_string(i);
    while (!owns && owners.contains(names[i])) names[i].insert(names[i].begin(), '0');
  }
  return names;
}

std::optional<std::uint32_t> findAmong(const std::vector<std::string>& names, std::string_view name) {
  auto found = std::find(names.begin(), names.end(), name);
  if (found == names.end())
    found = std::ranges::find_if(names, [&](const std::string& other) { return sameIgnoringCase(other, name); });
  if (found != names.end()) return static_cast<std::uint32_t>(found - names.begin());
  std::uint32_t number = 0;
  const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), number);
  if (error != std::errc() || end != name.data() + name.size() || number >= names.size()) return std::nullopt;
  return number;
}

bool usesDualQuaternions(const Rig::Piece& piece) {
  return piece.skinned && std::ranges::any_of(piece.data->dualQuaternion, [](float share) { return share > 0; });
}

Mat4 localMatrix(const LocalPose& pose, std::size_t link) {
  const Float4* const values = &pose.values[3 * link];
  return Transform{values[0].vec3(), glm::normalize(Quat(values[1].get<3>(), values[1].vec3())), values[2].vec3()}
      .matrix();
}

}  // namespace

Rig::Rig(const MeshModel& source)
    : model(source), clipNames(uniqueNames(source.animations())), boneNames(uniqueNames(source.nodes())) {
  const std::vector<NodePose> poses = poseNodes(model.nodes(), nullptr, 0);
  const std::vector<bool> flips = addLinks();
  addMorphs(poses);
  addParts(poses);
  addJoints(poses, flips);
  clips.reserve(clipNames.size() + 1);
  for (const AnimationClip& clip : model.animations()) clips.push_back(pack({&clip, 1}));
  if (clips.size() > 1) clips.push_back(pack(model.animations()));
}

const Rig* Rig::of(const BaseMesh* mesh) {
  const auto* animated = dynamic_cast<const AnimatedMesh*>(mesh);
  return animated ? animated->rig_.get() : nullptr;
}

std::optional<std::uint32_t> Rig::findClip(std::string_view name) const {
  if (name == kAllClips && !clips.empty()) return static_cast<std::uint32_t>(clips.size() - 1);
  return findAmong(clipNames, name);
}

std::optional<std::uint32_t> Rig::findBone(std::string_view name) const { return findAmong(boneNames, name); }
std::optional<std::uint32_t> Rig::findMorph(std::string_view name) const { return findAmong(morphNames, name); }

std::string_view Rig::clipName(std::size_t clip) const {
  return clip < clipNames.size() ? std::string_view(clipNames[clip]) : kAllClips;
}

Mat4 Rig::nodeMatrix(const LocalPose& pose, std::size_t node) const {
  Mat4 matrix = anchors[node].offset;
  for (int at = anchors[node].link; at >= 0;) {
    const auto link = static_cast<std::size_t>(at);
    matrix = links[link].before * (localMatrix(pose, link) * matrix);
    at = links[link].parent;
  }
  return matrix;
}

std::vector<NodePose> Rig::nodePoses(const LocalPose& pose) const {
  std::vector<NodePose> poses = poseNodes(model.nodes(), nullptr, 0);
  for (std::size_t i = 0; i < poses.size(); ++i) {
    const ModelNode& node = model.nodes()[i];
    const Mat4 local =
        linked_[i] ? localMatrix(pose, static_cast<std::size_t>(anchors[i].link)) : node.transform.matrix();
    poses[i].matrix = node.parent < 0 ? local : poses[static_cast<std::size_t>(node.parent)].matrix * local;
    const auto weights = std::span(pose.weights).subspan(weights_[i].first, weights_[i].count);
    poses[i].morphWeights.assign(weights.begin(), weights.end());
  }
  return poses;
}

// Returns, for each node, whether a clip can mirror it.
std::vector<bool> Rig::addLinks() {
  const std::span<const ModelNode> nodes = model.nodes();
  const std::vector<NodeRange> ranges = rangesOf(nodes, model.animations());
  std::vector<bool> flips(nodes.size());
  anchors.resize(nodes.size());
  linked_.resize(nodes.size());
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const auto parent = static_cast<std::size_t>(nodes[i].parent);
    const Anchor above = nodes[i].parent < 0 ? Anchor() : anchors[parent];
    const Transform& own = nodes[i].transform;
    flips[i] = ranges[i].canFlip() || (nodes[i].parent >= 0 && flips[parent]);
    linked_[i] = ranges[i].moves();
    if (!linked_[i]) {
      anchors[i] = {above.link, above.offset * own.matrix()};
      continue;
    }
    anchors[i].link = static_cast<int>(links.size());
    links.push_back({above.link, above.offset});
    saved.values.insert(saved.values.end(),
                        {Float4(own.position, 0), Float4(glm::normalize(own.rotation)), Float4(own.scale, 0)});
  }
  return flips;
}

void Rig::addMorphs(std::span<const NodePose> poses) {
  std::map<std::string, std::size_t> numbers;
  weights_.resize(poses.size());
  for (std::size_t i = 0; i < poses.size(); ++i) {
    const ModelNode& node = model.nodes()[i];
    if (node.mesh < 0 || !poses[i].visible || partsOf(model, node).empty()) continue;
    const std::vector<MorphTarget>& targets = partsOf(model, node)[0].morphTargets;
    weights_[i] = {static_cast<std::uint32_t>(saved.weights.size()), static_cast<std::uint32_t>(targets.size())};
    for (std::size_t target = 0; target < targets.size(); ++target) {
      const std::string name = targets[target].name.empty() ? std::to_string(target) : targets[target].name;
      const auto [entry, added] = numbers.try_emplace(name, morphNames.size());
      if (added) morphNames.push_back(name);
      morphWeights.resize(morphNames.size());
      morphWeights[entry->second].push_back(static_cast<std::uint32_t>(saved.weights.size()));
      saved.weights.push_back(node.morphWeights.empty() ? 0 : node.morphWeights[target]);
    }
  }
}

void Rig::addParts(std::span<const NodePose> poses) {
  for (const std::vector<PlacedPart>& group : groupParts(model, poses)) {
    Part& part = parts.emplace_back();
    part.pieces.reserve(group.size());
    for (const auto& [node, data] : group) {
      part.pieces.push_back({.data = data,
                             .node = node,
                             .skinned = model.nodes()[node].skin >= 0 && !data->positions.empty(),
                             .firstWeight = weights_[node].first});
    }
    part.features = featuresOf(part);
  }
}

unsigned Rig::featuresOf(const Part& part) const {
  const auto moves = [this](int node) { return anchors[static_cast<std::size_t>(node)].link >= 0; };
  unsigned features = 0;
  bool bends = false;
  for (const Piece& piece : part.pieces) {
    const int skin = model.nodes()[piece.node].skin;
    if (piece.skinned ? std::ranges::any_of(model.skins()[static_cast<std::size_t>(skin)].joints, moves)
                      : anchors[piece.node].link >= 0)
      features |= kDeformJoints;
    for (const MorphTarget& target : piece.data->morphTargets) {
      features |= kDeformJoints | kDeformMorphs | (target.normals.empty() ? 0u : kDeformMorphNormals) |
                  (target.tangents.empty() ? 0u : kDeformMorphTangents);
    }
    if (usesDualQuaternions(piece)) features |= kDeformDual;
    bends |= piece.skinned || !piece.data->morphTargets.empty();
  }
  const MeshData& sample = *part.pieces[0].data;
  if (bends && sample.normals.empty() && sample.topology == Topology::Triangles) features |= kDeformFlat;
  return features & kDeformJoints ? features : 0;
}

// Nodes that share a skin share its joints, and so do the parts of one rigid mesh.
void Rig::addJoints(std::span<const NodePose> poses, const std::vector<bool>& flips) {
  std::map<std::pair<bool, std::size_t>, std::uint32_t> firstOf;
  for (Part& part : parts) {
    for (Piece& piece : part.features != 0 ? std::span(part.pieces) : std::span<Piece>()) {
      const std::size_t owner = piece.skinned ? static_cast<std::size_t>(model.nodes()[piece.node].skin) : piece.node;
      const std::size_t count = piece.skinned ? model.skins()[owner].joints.size() : 1;
      const auto [entry, added] =
          firstOf.try_emplace({piece.skinned, owner}, static_cast<std::uint32_t>(joints.size()));
      const bool dual = usesDualQuaternions(piece);
      piece.firstJoint = entry->second;
      for (std::size_t i = 0; i < count; ++i) {
        if (added && !piece.skinned) joints.push_back({.node = piece.node});
        if (added && piece.skinned) {
          const Skin& skin = model.skins()[owner];
          joints.push_back({.node = static_cast<std::size_t>(skin.joints[i]), .inverseBind = skin.inverseBinds[i]});
        }
        joints[piece.firstJoint + i].dual |= dual;
      }
      piece.leadingJoint = piece.firstJoint + (piece.skinned ? leadingJoint(*piece.data) : 0);
      const Joint& leading = joints[piece.leadingJoint];
      piece.saved = poses[leading.node].matrix * leading.inverseBind;
      piece.flips = flips[leading.node] && piece.data->topology == Topology::Triangles;
      if (piece.flips) part.features |= kDeformFlips;
    }
  }
  constexpr std::size_t kWeightsInMatrix = 12;
  poseSize += static_cast<std::uint32_t>((saved.weights.size() + kWeightsInMatrix - 1) / kWeightsInMatrix);
  for (Joint& joint : joints) joint.place = std::exchange(poseSize, poseSize + (joint.dual ? 3 : 1));
}

// Of two tracks for one property, the later counts.
PackedClip Rig::pack(std::span<const AnimationClip> together) const {
  using Property = AnimationTrack::Property;
  std::map<std::pair<int, Property>, PackedClip::Source> latest;
  float start = together[0].start, end = together[0].end;
  for (const AnimationClip& clip : together) {
    start = std::min(start, clip.start);
    end = std::max(end, clip.end);
    for (const AnimationTrack& track : clip.tracks) {
      const auto node = static_cast<std::size_t>(track.node);
      const bool morphs = track.property == Property::MorphWeights;
      if (morphs ? weights_[node].count == 0 : !linked_[node]) continue;
      const auto value = static_cast<std::uint32_t>(3 * anchors[node].link + static_cast<int>(track.property));
      latest[{track.node, track.property}] = {&track, morphs ? weights_[node].first : value};
    }
  }
  std::vector<PackedClip::Source> sources;
  sources.reserve(latest.size());
  for (const auto& [key, source] : latest) sources.push_back(source);
  return {sources, start, std::min(end, start + std::numeric_limits<float>::max())};
}

}  // namespace tercet::detail
