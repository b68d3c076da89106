#include "import/fbx/clips.h"

#include "import/fbx/baker.h"

namespace tercet::detail::fbx {
namespace {

// The diagonal of the largest mesh, but at most a metre: a landscape does not excuse a coarse door.
double detailSize(const std::vector<std::vector<MeshData>>& meshes) {
  double largest = 0;
  for (const std::vector<MeshData>& parts : meshes) {
    Vec3 low = parts[0].positions[0], high = low;
    for (const MeshData& part : parts) {
      for (const Vec3& position : part.positions) {
        low = glm::min(low, position);
        high = glm::max(high, position);
      }
    }
    largest = std::max(largest, glm::length(glm::dvec3(high - low)));
  }
  return largest > 0 ? std::clamp(largest, 1e-3, 1.0) : 1;
}

void writePose(const Pose& pose, std::span<double> numbers) {
  const glm::dquat& turn = pose.rotation;
  std::ranges::copy(std::array{pose.position.x, pose.position.y, pose.position.z, turn.x, turn.y, turn.z, turn.w,
                               pose.scale.x, pose.scale.y, pose.scale.z},
                    numbers.begin());
}

bool isTouched(const RigNode& node, const Take& take) {
  const auto touched = [&](const Object* model) { return model && take.touches(*model); };
  return touched(node.model) || std::ranges::any_of(node.stretch.changing, touched) ||
         std::ranges::any_of(node.inherited.changing, touched);
}

// How much longer a step of this node is in the world than in its parent.
double magnification(const Rig& rig, const RigNode& node) {
  if (node.parent < 0) return 1;
  const glm::dmat3 axes(rig[node.parent].world);
  const double scale = std::max({glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])});
  const double unitChange = rig.space().convert(Pose{}, true).scale.x;
  return std::max(1.0, scale * unitChange);
}

std::vector<AnimationTrack> bakePose(const Baker& baker, const Take& take, const Rig& rig, const RigNode& node,
                                     double size) {
  using Property = AnimationTrack::Property;
  const Pose savedPose = rig.savedPose(node);
  const double smallScale = std::clamp(glm::length(savedPose.scale) / 10, 1e-4, 0.1);
  const TrackShape shapes[] = {{Property::Position, 3, size / magnification(rig, node)},
                               {Property::Rotation, 4},
                               {Property::Scale, 3, smallScale}};
  std::array<double, 10> saved{};
  writePose(savedPose, saved);
  const RigPose pose(node, take);
  const auto evaluate = [&](double time, std::span<double> out) { writePose(rig.convert(node, pose.at(time)), out); };
  return baker.bake(pose.properties(), shapes, saved, evaluate);
}

std::vector<AnimationTrack> bakeWeights(const Baker& baker, const Take& take, const BlendShapes& shapes) {
  const std::vector<Animated> percents = shapes.percents(take);
  std::vector<const Animated*> inputs;
  inputs.reserve(percents.size());
  for (const Animated& percent : percents) inputs.push_back(&percent);
  const TrackShape shape{AnimationTrack::Property::MorphWeights, shapes.targetCount()};
  const auto evaluate = [&](double time, std::span<double> out) { shapes.weightsAt(percents, time, out); };
  return baker.bake(inputs, {&shape, 1}, shapes.savedWeights(), evaluate);
}

}  // namespace

std::vector<AnimationClip> bakeClips(Document& document, const std::deque<Take>& takes, const Rig& rig,
                                     std::span<const MorphedNode> morphed,
                                     const std::vector<std::vector<MeshData>>& meshes) {
  constexpr std::uint64_t kCostOfAPose = 64;
  const double size = takes.empty() ? 1 : detailSize(meshes);

  // Several takes are often stretches of one timeline, each with all of its curves.
  const bool wholeTimeline = std::ranges::count_if(takes, &Take::hasKeys) <= 1;
  std::vector<AnimationClip> clips;
  for (const Take& take : takes) {
    const Baker baker(document, take, wholeTimeline);
    AnimationClip clip{.name = take.name(),
                       .start = narrow(take.start() / document.ticksPerSecond()),
                       .end = narrow(take.end() / document.ticksPerSecond())};
    const auto add = [&](int node, std::vector<AnimationTrack> tracks) {
      for (AnimationTrack& track : tracks) clip.tracks.emplace_back(std::move(track)).node = node;
    };
    for (int node = 0; node < std::ssize(rig.nodes()); ++node) {
      const std::size_t poses = 1 + rig[node].stretch.changing.size() + rig[node].inherited.changing.size();
      const bool touched = isTouched(rig[node], take);
      document.baking.spend(poses * (touched ? kCostOfAPose : 1));
      if (touched) add(node, bakePose(baker, take, rig, rig[node], size));
    }
    for (const MorphedNode& entry : morphed) {
      document.baking.spend(kCostOfAPose + entry.shapes->targetCount());
      add(entry.node, bakeWeights(baker, take, *entry.shapes));
    }
    if (take.hasKeys() || !clip.tracks.empty()) clips.push_back(std::move(clip));
  }
  return clips;
}

}  // namespace tercet::detail::fbx
