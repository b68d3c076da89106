// A figure of 30 bones, made in code, with the clips "Walk", "Run" and "Wave" and the morph target "stout".
#pragma once

#include <tercet/tercet.h>

#include <cmath>
#include <functional>
#include <string>

namespace example {

using namespace tercet;

class FigureMaker {
 public:
  explicit FigureMaker(bool withMorph = true) {
    addSkeleton();
    if (!withMorph) skin_.morphTargets.clear();
    model_.meshes = {{skin_}};
    model_.nodes.push_back({.name = "skin", .mesh = 0, .skin = 0});
    model_.animations = {gait("Walk", 1.1f, 0.45f), gait("Run", 0.65f, 0.9f), wave()};
  }

  const ModelContents& contents() const { return model_; }

 private:
  static constexpr std::uint32_t kSides = 8, kRings = 4;
  static constexpr int kKeys = 32;

  void addSkeleton() {
    const Color cloth = Color::srgb(0x3f7fbf), dark = Color::srgb(0x34404f), bare = Color::srgb(0xe0aa80);
    const int hips = addBone("hips", -1, {0, 0.93f, 0}, {0, 0.1f, 0}, 0.15f, dark);
    int at = addBone("waist", hips, {0, 0.1f, 0}, {0, 0.12f, 0}, 0.14f, cloth);
    at = addBone("ribs", at, {0, 0.12f, 0}, {0, 0.12f, 0}, 0.15f, cloth);
    const int chest = addBone("chest", at, {0, 0.12f, 0}, {0, 0.18f, 0}, 0.16f, cloth);
    at = addBone("neck", chest, {0, 0.18f, 0}, {0, 0.08f, 0}, 0.05f, bare);
    addBone("head", at, {0, 0.08f, 0}, {0, 0.2f, 0}, 0.1f, bare);
    for (const float x : {-1.0f, 1.0f}) {
      const std::string side = x < 0 ? "left " : "right ";
      at = addBone(side + "collar", chest, {0.05f * x, 0.13f, 0}, {0.16f * x, 0, 0}, 0.06f, cloth);
      at = addBone(side + "arm", at, {0.16f * x, 0, 0}, {0, -0.28f, 0}, 0.055f, cloth);
      at = addBone(side + "forearm", at, {0, -0.28f, 0}, {0, -0.25f, 0}, 0.045f, bare);
      const int hand = addBone(side + "hand", at, {0, -0.25f, 0}, {0, -0.08f, 0}, 0.04f, bare);
      at = addBone(side + "fingers", hand, {0, -0.08f, 0}, {0, -0.04f, 0}, 0.035f, bare);
      addBone(side + "fingertips", at, {0, -0.04f, 0}, {0, -0.04f, 0}, 0.03f, bare);
      at = addBone(side + "thumb", hand, {0, -0.03f, -0.03f}, {0, -0.02f, -0.03f}, 0.015f, bare);
      addBone(side + "thumb tip", at, {0, -0.02f, -0.03f}, {0, -0.03f, -0.01f}, 0.013f, bare);
      at = addBone(side + "thigh", hips, {0.085f * x, 0, 0}, {0, -0.44f, 0}, 0.08f, dark);
      at = addBone(side + "shin", at, {0, -0.44f, 0}, {0, -0.43f, 0}, 0.06f, dark);
      at = addBone(side + "foot", at, {0, -0.43f, 0}, {0, -0.01f, -0.13f}, 0.05f, dark);
      addBone(side + "toes", at, {0, -0.01f, -0.13f}, {0, 0, -0.06f}, 0.045f, dark);
    }
  }

  // With a rounded tube of skin from its origin to `tip`.
  int addBone(const std::string& name, int parent, Vec3 offset, Vec3 tip, float radius, Color color) {
    const int bone = static_cast<int>(model_.nodes.size());
    Skin& skin = model_.skins[0];
    const Vec3 origin = parent < 0 ? offset : offset - Vec3(skin.inverseBinds[static_cast<std::size_t>(parent)][3]);
    model_.nodes.push_back({.name = name, .parent = parent, .transform = {offset}});
    skin.joints.push_back(bone);
    skin.inverseBinds.push_back(Transform{-origin}.matrix());

    const auto first = static_cast<std::uint32_t>(skin_.positions.size());
    const Quat along = lookRotation(tip);
    for (std::uint32_t i = 0; i < kRings * kSides; ++i) {
      const std::uint32_t ring = i / kSides;
      const float angle = 2 * kPi * static_cast<float>(i % kSides) / kSides;
      const Vec3 around(std::cos(angle), -std::sin(angle), 0);
      const Vec3 normal = along * (ring == 0 ? -kForward : ring == kRings - 1 ? kForward : around);
      const float cap = ring == 0 || ring == kRings - 1 ? 0.5f : 1, parentShare = ring < 2 && parent >= 0 ? 0.4f : 0;
      skin_.positions.push_back(origin + (ring < 2 ? Vec3(0) : tip) + normal * (radius * cap));
      skin_.normals.push_back(normal);
      skin_.colors.push_back(color);
      skin_.morphTargets[0].positions.push_back(name == "waist" || name == "ribs" ? normal * 0.08f : Vec3(0));
      skin_.jointWeights.push_back({static_cast<std::uint32_t>(bone), 1 - parentShare});
      skin_.jointWeights.push_back({static_cast<std::uint32_t>(std::max(parent, 0)), parentShare});
      const std::uint32_t a = first + i, b = first + ring * kSides + (i + 1) % kSides;
      if (ring + 1 < kRings) skin_.indices.insert(skin_.indices.end(), {a, b, b + kSides, a, b + kSides, a + kSides});
    }
    return bone;
  }

  // Every bone gets keys, as from motion capture. `turn` gives a bone's rotation at an angle round the cycle.
  AnimationClip clip(const std::string& name, float seconds, float bounce,
                     const std::function<Quat(const std::string& bone, float cycle)>& turn) const {
    AnimationClip made{name, 0, seconds, {{.node = 0}}};
    for (const int bone : model_.skins[0].joints) made.tracks.push_back({bone, AnimationTrack::Property::Rotation});
    for (AnimationTrack& track : made.tracks) {
      const ModelNode& node = model_.nodes[static_cast<std::size_t>(track.node)];
      for (int key = 0; key <= kKeys; ++key) {
        const float share = static_cast<float>(key) / kKeys, cycle = 2 * kPi * share;
        const Quat q = turn(node.name, cycle) * axisAngle(kUp, 0.02f * std::sin(cycle));
        track.times.push_back(share * seconds);
        if (track.property == AnimationTrack::Property::Rotation) {
          track.values.insert(track.values.end(), {q.x, q.y, q.z, q.w});
        } else {
          track.values.insert(track.values.end(),
                              {0, node.transform.position.y + bounce * (std::cos(2 * cycle) - 1), 0});
        }
      }
    }
    return made;
  }

  AnimationClip gait(const std::string& name, float seconds, float stride) const {
    return clip(name, seconds, 0.04f * stride, [stride](const std::string& bone, float cycle) {
      if (bone.starts_with("left")) cycle += kPi;
      if (bone.ends_with("thigh")) return axisAngle(kRight, stride * (0.2f + std::sin(cycle)));
      if (bone.ends_with("shin")) return axisAngle(kRight, -stride * (1 + std::cos(cycle + 0.5f)));
      if (bone.ends_with("forearm")) return axisAngle(kRight, 1.7f * stride * stride);
      if (bone.ends_with(" arm")) return axisAngle(kRight, -stride * std::sin(cycle));
      return bone == "waist" ? axisAngle(kRight, -0.2f * stride) : kNoRotation;
    });
  }

  AnimationClip wave() const {
    return clip("Wave", 2, 0, [](const std::string& bone, float cycle) {
      const float raised = std::min(2 * (1 - std::cos(cycle)), 1.0f);
      if (bone == "right arm") return axisAngle(-kForward, 2 * raised);
      if (bone == "right forearm") return axisAngle(-kForward, raised * (0.8f + 0.5f * std::sin(4 * cycle)));
      return kNoRotation;
    });
  }

  ModelContents model_{.name = "figure", .skins = {{}}};
  MeshData skin_{.morphTargets = {{.name = "stout"}}};
};

}  // namespace example
