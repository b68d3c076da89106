#include "animation/models.h"

#include <algorithm>
#include <cmath>

namespace tercet::test {
namespace {

constexpr int kJoints = 6;
constexpr std::uint32_t kSides = 8;
constexpr float kBoneLength = 0.5f, kWormRadius = 0.35f;

void addBands(std::vector<std::uint32_t>& indices, std::uint32_t rings, std::uint32_t step) {
  for (std::uint32_t ring = 0; ring + step < rings; ring += step) {
    for (std::uint32_t side = 0; side < kSides; ++side) {
      const std::uint32_t a = ring * kSides + side, b = ring * kSides + (side + 1) % kSides, up = step * kSides;
      indices.insert(indices.end(), {a, b, b + up, a, b + up, a + up});
    }
  }
}

MeshData tube(std::uint32_t rings, const WormOptions& options, Random& random) {
  MeshData part;
  for (std::uint32_t i = 0; i < rings * kSides; ++i) {
    const float angle = 2 * kPi * static_cast<float>(i % kSides) / kSides;
    const std::uint32_t ring = i / kSides;
    const Vec3 out(std::cos(angle), 0, -std::sin(angle));
    part.positions.push_back(out * kWormRadius + kUp * (kBoneLength / 2 * static_cast<float>(ring)));
    if (!options.flat) part.normals.push_back(out);
    part.tangents.emplace_back(glm::cross(kUp, out), 1);
  }
  addBands(part.indices, rings, 1);
  if (options.levels) addBands(part.detailLevels.emplace_back(DetailLevel{.error = 0.01f}).indices, rings, 2);
  for (int target = 0; target < options.morphs; ++target) {
    MorphTarget& morph = part.morphTargets.emplace_back();
    const auto offset = [&] { return random.unit() < 0.5f ? Vec3(0) : random.between(Vec3(-0.08f), Vec3(0.08f)); };
    for (std::size_t i = 0; i < part.positions.size(); ++i) {
      morph.positions.push_back(offset());
      if (!options.flat && target % 2 == 0) morph.normals.push_back(offset() * 4.0f);
      if (target % 3 == 0) morph.tangents.push_back(offset() * 4.0f);
    }
  }
  return part;
}

void weigh(MeshData& part, const WormOptions& options, Random& random) {
  for (const Vec3& position : part.positions) {
    std::vector<JointWeight> shares(kJoints);
    for (std::uint32_t joint = 0; joint < kJoints; ++joint)
      shares[joint] = {joint, 1 / (0.2f + std::abs(position.y / kBoneLength - static_cast<float>(joint) - 0.3f))};
    std::ranges::sort(shares, std::greater(), &JointWeight::weight);
    shares.resize(static_cast<std::size_t>(options.weights));
    float sum = 0;
    for (const JointWeight& share : shares) sum += share.weight;
    for (const JointWeight& share : shares) part.jointWeights.push_back({share.joint, share.weight / sum});
    if (options.dual) part.dualQuaternion.push_back(std::min(2 * random.unit(), 1.0f));
  }
}

template <class Make>
AnimationTrack randomTrack(int node, Property property, Interpolation interpolation, Random& random, const Make& make) {
  AnimationTrack track{node, property, interpolation, {0.5f, node % 2 == 0 ? 0.8f : 0.9f, 1.2f, 1.5f}};
  for (std::size_t key = 0; key < track.times.size(); ++key) {
    const std::vector<float> value = make();
    for (int group = 0; group < (interpolation == Interpolation::Cubic ? 3 : 1); ++group) {
      const bool slope = interpolation == Interpolation::Cubic && group != 1;
      for (const float number : value) track.values.push_back(slope ? random.unit() - 0.5f : number);
    }
  }
  return track;
}

AnimationClip randomClip(const char* name, Interpolation interpolation, const ModelContents& model,
                         const WormOptions& options, Random& random) {
  AnimationClip clip{name, 0.5f, 1.5f};
  const auto add = [&](int node, Property property, const auto& make) {
    clip.tracks.push_back(randomTrack(node, property, interpolation, random, make));
  };
  const auto three = [](Vec3 v) { return std::vector{v.x, v.y, v.z}; };
  for (int node = 1; node <= kJoints; ++node) {
    if (node == 3) continue;  // one that no clip moves
    add(node, Property::Rotation, [&] {
      const Quat q = axisAngle(random.between(Vec3(-1), Vec3(1)), 0.9f * random.unit()) *
                     (random.unit() < 0.3f && interpolation != Interpolation::Cubic ? -1.0f : 1.0f);
      return std::vector{q.x, q.y, q.z, q.w};
    });
    if (options.scales) add(node, Property::Scale, [&] { return three(random.between(Vec3(0.8f), Vec3(1.2f))); });
  }
  add(1, Property::Position, [&] { return three(random.between(Vec3(-0.5f), Vec3(0.5f))); });
  if (options.flips) add(0, Property::Scale, [&] { return three({-1, 1, 1}); });
  for (std::size_t node = 0; options.morphs > 0 && node < model.nodes.size(); ++node) {
    if (model.nodes[node].mesh < 0) continue;
    add(static_cast<int>(node), Property::MorphWeights, [&] {
      std::vector<float> weights(static_cast<std::size_t>(options.morphs));
      for (float& weight : weights) weight = 2 * random.unit() - 0.5f;
      return weights;
    });
  }
  return clip;
}

}  // namespace

ModelContents worm(const WormOptions& options) {
  Random random(options.seed);
  ModelContents model{.name = "worm"};
  const Transform base{{0, -1.5f, 0}, axisAngle(kUp, 0.4f), {options.mirrored ? -1 : 1, 1, 1}};
  model.nodes.push_back({.name = "base", .transform = base});
  Skin skin;
  for (int joint = 0; joint < kJoints; ++joint) {
    model.nodes.push_back({.name = "joint " + std::to_string(joint),
                           .parent = joint,
                           .mesh = options.weights == 0 ? 0 : -1,
                           .transform = {{0, joint == 0 ? 0 : kBoneLength, 0}, axisAngle(kForward, 0.05f)}});
    skin.joints.push_back(joint + 1);
    skin.inverseBinds.push_back(Transform{{0, -kBoneLength * static_cast<float>(joint), 0}}.matrix());
  }
  model.meshes.push_back({tube(options.weights == 0 ? 3 : 2 * kJoints + 1, options, random)});
  if (options.weights > 0) {
    weigh(model.meshes[0][0], options, random);
    model.skins.push_back(skin);
    model.nodes.push_back({.name = "skin", .mesh = 0, .transform = {{9, 9, 9}}, .skin = 0});
  }
  model.animations = {randomClip("Linear", Interpolation::Linear, model, options, random),
                      randomClip("Step", Interpolation::Step, model, options, random),
                      randomClip("Cubic", Interpolation::Cubic, model, options, random)};
  return model;
}

ModelContents arm() {
  const MeshData square{.positions = {{-0.5f, -0.5f, 0}, {0.5f, -0.5f, 0}, {0.5f, 0.5f, 0}, {-0.5f, 0.5f, 0}},
                        .indices = {0, 1, 2, 0, 2, 3},
                        .morphTargets = {{.name = "wide", .positions = {Vec3(0), kRight, kRight, Vec3(0)}}}};
  const float h = std::sqrt(0.5f);
  const AnimationTrack spin{.property = Property::Rotation,
                            .times = {0, 0.25f, 0.5f, 0.75f, 1},
                            .values = {0, 0, 0, 1, 0, 0, h, h, 0, 0, 1, 0, 0, 0, h, -h, 0, 0, 0, 1}};
  return {.name = "arm",
          .meshes = {{square}},
          .nodes = {{.name = "arm"}, {.name = "hand", .parent = 0, .mesh = 0, .transform = {{2, 0, 0}}}},
          .animations = {{"Slide", 0, 2, {{.times = {0, 2}, .values = {0, 0, 0, 2, 0, 0}}}},
                         {"Lift", 0, 1, {{.times = {0}, .values = {0, 2, 0}}}},
                         {"Spin", 0, 1, {spin}}}};
}

detail::ModelData dataOf(const ModelContents& contents) {
  detail::ModelData data;
  data.meshes = contents.meshes;
  data.nodes = contents.nodes;
  data.skins = contents.skins;
  data.animations = contents.animations;
  return data;
}

WormOptions wormCase(int number) {
  const WormOptions cases[] = {
      {},
      {.weights = 6, .scales = true, .mirrored = true},
      {.weights = 0, .flat = true, .scales = true},
      {.weights = 0, .morphs = 2, .flips = true},
      {.weights = 1, .morphs = 14},
      {.weights = 2, .dual = true},
      {.weights = 5, .morphs = 3, .dual = true, .flat = true, .scales = true, .mirrored = true, .flips = true},
      {.flat = true, .levels = true}};
  WormOptions options = cases[static_cast<std::size_t>(number) % std::size(cases)];
  options.seed = static_cast<std::uint64_t>(number) + 1;
  return options;
}

}  // namespace tercet::test
