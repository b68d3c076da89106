#include "import/gltf/animations.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>

namespace tercet::detail {
namespace {

class GltfClipReader {
 public:
  using Property = AnimationTrack::Property;
  using Interpolation = AnimationTrack::Interpolation;

  GltfClipReader(const ModelData& model, std::span<const int> places, GltfAccessors& accessors, Warnings& warnings)
      : model_(model), places_(places), accessors_(accessors), warnings_(warnings) {}

  // A clip starts at time zero, wherever its first key is.
  AnimationClip read(const tinygltf::Animation& source, std::size_t index) {
    name_ = fmt::format("animations[{}]", index);
    AnimationClip clip{.name = source.name.empty() ? fmt::format("animation{}", index) : source.name};
    for (const tinygltf::AnimationSampler& sampler : source.samplers) {
      clip.end = std::max(clip.end, timesOf(sampler.input).back());
    }
    std::set<std::pair<int, Property>> driven;
    for (const tinygltf::AnimationChannel& channel : source.channels) {
      if (std::cmp_greater_equal(channel.sampler, source.samplers.size())) {
        refuse("{} uses sampler {}, which is out of range: it has {}", name_, channel.sampler, source.samplers.size());
      }
      const int node = item(places_, channel.target_node);
      const std::optional<Property> property = node < 0 ? std::nullopt : propertyOf(channel, node);
      if (!property) continue;
      if (driven.emplace(node, *property).second) {
        clip.tracks.push_back(readTrack(item(source.samplers, channel.sampler), node, *property));
      } else {
        warnings_.add(fmt::format("{} drives the {} of nodes[{}] twice; the first is used", name_, channel.target_path,
                                  channel.target_node));
      }
    }
    return clip;
  }

 private:
  std::size_t morphTargetsAt(int node) const {
    const int mesh = item(model_.nodes, node).mesh;
    return mesh < 0 ? 0 : item(model_.meshes, mesh).front().morphTargets.size();
  }

  std::optional<Property> propertyOf(const tinygltf::AnimationChannel& channel, int node) {
    const std::string& path = channel.target_path;
    if (path == "translation") return Property::Position;
    if (path == "rotation") return Property::Rotation;
    if (path == "scale") return Property::Scale;
    if (path == "weights" && morphTargetsAt(node) > 0) return Property::MorphWeights;
    warnings_.add(fmt::format("{} drives \"{}\" of nodes[{}], which has none; that is ignored", name_, excerpt(path),
                              channel.target_node));
    return std::nullopt;
  }

  const std::vector<float>& timesOf(int accessor) {
    std::vector<float>& times = times_[accessor];
    if (!times.empty()) return times;
    times = accessors_.read<float>(accessor, "key times");
    if (times.empty()) refuse("accessors[{}] (key times) is empty", accessor);
    if (!std::ranges::is_sorted(times)) refuse("accessors[{}] (key times) is not in rising order", accessor);
    return times;
  }

  AnimationTrack readTrack(const tinygltf::AnimationSampler& sampler, int node, Property property) {
    const bool cubic = sampler.interpolation == "CUBICSPLINE", weights = property == Property::MorphWeights;
    AnimationTrack track{.node = node, .property = property, .times = timesOf(sampler.input)};
    if (cubic) track.interpolation = Interpolation::Cubic;
    if (sampler.interpolation == "STEP") track.interpolation = Interpolation::Step;

    const std::uint64_t wanted =
        std::uint64_t{track.times.size()} * (cubic ? 3 : 1) * (weights ? morphTargetsAt(node) : 1);
    if (accessors_[sampler.output].count != wanted) {
      refuse("accessors[{}] (key values) has {} elements, but the {} keys of {} need {}", sampler.output,
             accessors_[sampler.output].count, track.times.size(), name_, wanted);
    }
    const std::size_t components = weights ? 1 : property == Property::Rotation ? 4 : 3;
    track.values = accessors_.readFloats(sampler.output, components, "key values");
    if (property == Property::Rotation) normalizeRotations(track.values, cubic, sampler.output);
    return track;
  }

  // Quantised rotations are only near length 1. A cubic key's slopes may have any length.
  static void normalizeRotations(std::vector<float>& values, bool cubic, int accessor) {
    for (std::size_t at = cubic ? 4 : 0; at < values.size(); at += cubic ? 12 : 4) {
      const std::span<float> rotation = std::span(values).subspan(at, 4);
      const double length = glm::length(glm::dvec4(rotation[0], rotation[1], rotation[2], rotation[3]));
      if (length == 0) refuse("accessors[{}] (key values) holds a rotation that is all zeros", accessor);
      for (float& component : rotation) component = static_cast<float>(component / length);
    }
  }

  const ModelData& model_;
  std::span<const int> places_;
  GltfAccessors& accessors_;
  Warnings& warnings_;
  std::map<int, std::vector<float>> times_;  // by accessor, as channels mostly share them
  std::string name_;                         // of the animation being read
};

}  // namespace

std::vector<AnimationClip> readAnimations(const tinygltf::Model& source, const ModelData& model,
                                          std::span<const int> places, GltfAccessors& accessors, Warnings& warnings) {
  GltfClipReader reader(model, places, accessors, warnings);
  std::vector<AnimationClip> clips;
  clips.reserve(source.animations.size());
  for (const tinygltf::Animation& animation : source.animations) clips.push_back(reader.read(animation, clips.size()));
  return clips;
}

}  // namespace tercet::detail
