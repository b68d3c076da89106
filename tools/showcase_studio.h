// The light that a model is shown in.
#pragma once

#include <tercet/tercet.h>

#include <algorithm>
#include <cmath>

#include "assets/animation/placement.h"

namespace tercet::tool {

inline constexpr Vec3 kKeyLightDirection{0.45f, -0.45f, -0.8f};  // in the camera's space

// A grey room, lighter above, with soft boxes for metal and gloss to mirror. The viewer stands towards +Z.
inline ImagePtr studioPicture() {
  struct SoftBox {
    float bearing, elevation;  // degrees to the viewer's right, and up
    float width, height;       // degrees from its middle to its edges
    float light;
  };
  constexpr SoftBox kBoxes[] = {
      {-35, 34, 17, 14, 3.2f}, {62, 14, 9, 24, 1.5f}, {150, 30, 16, 13, 2.2f}, {-125, 12, 6, 24, 1.4f}};
  const auto within = [](float offset, float reach) {
    return std::clamp((reach - std::abs(offset)) / 4 + 0.5f, 0.0f, 1.0f);
  };

  Image picture{512, 256};
  picture.pixels.resize(512 * 256);
  picture.radiance.reserve(picture.pixels.size());
  std::vector<float> row;
  for (int y = 0; y < picture.height; ++y) {
    const float elevation = 90 - 180 * (static_cast<float>(y) + 0.5f) / static_cast<float>(picture.height);
    const float room =
        0.18f + 0.18f * glm::smoothstep(-14.0f, 2.0f, elevation) + 0.3f * glm::smoothstep(25.0f, 85.0f, elevation);
    row.assign(static_cast<std::size_t>(picture.width), room);
    for (const SoftBox& box : kBoxes) {
      const float light = box.light * within(elevation - box.elevation, box.height);
      for (std::size_t x = 0; light > 0 && x < row.size(); ++x) {
        const float bearing = -360 * (static_cast<float>(x) + 0.5f) / static_cast<float>(picture.width);
        row[x] += light * within(std::remainder(bearing - box.bearing, 360.0f), box.width);
      }
    }
    for (const float light : row) picture.radiance.emplace_back(light);
  }
  return std::make_shared<const Image>(std::move(picture));
}

// Roughly how bright the model's own lights make it, where 1 is white.
inline float ownLightOf(const MeshModel& model) {
  const Aabb box = model.bounds();
  if (model.lights().empty() || box.empty()) return 0;
  const std::vector<detail::NodePose> poses = detail::poseNodes(model.nodes(), nullptr, 0);
  float brightest = 0;
  for (std::size_t i = 0; i < poses.size(); ++i) {
    const ModelNode& node = model.nodes()[i];
    if (node.light < 0 || !node.visible) continue;
    const ModelLight& light = model.lights()[static_cast<std::size_t>(node.light)];
    const bool local = light.kind == ModelLight::Kind::Point || light.kind == ModelLight::Kind::Spot;
    const float distance =
        std::max({glm::distance(Vec3(poses[i].matrix[3]), box.center()), glm::length(box.size()) / 4, 1e-3f});
    brightest = std::max(brightest, std::max({light.color.r, light.color.g, light.color.b}) * light.intensity /
                                        (local ? distance * distance : 1));
  }
  return std::isfinite(brightest) ? brightest : 0;
}

// The studio turns with the camera, so the model is lit alike from every side. It gives way to the model's own lights,
// and the exposure is lowered if those would burn the picture out.
inline void lightInStudio(World& world, const MeshModel& model) {
  constexpr float kBrightestOwnLight = 1.5f, kLeastShare = 0.2f, kKeyLight = 0.4f;
  const float own = ownLightOf(model), exposure = kBrightestOwnLight / std::max(own, kBrightestOwnLight);
  const float strength = std::max(1 - own, kLeastShare) / exposure;
  world.setBackground(Color::srgb(0x566070));
  world.atmosphere() = {
      .sky = {.kind = SkyKind::Picture, .picture = studioPicture(), .intensity = strength, .visible = false},
      .exposure = exposure};
  world.everyTick(
      [&world, key = kKeyLight * strength](float) {
        const Quat facing = world.camera()->rotation();
        const Vec3 right = facing * kRight;
        world.atmosphere().sky.rotation = std::atan2(-right.z, right.x);
        world.setSun(facing * kKeyLightDirection, {key, key, key});
      },
      {.late = true});
}

// After lightInStudio(), for an effect that knows nothing of the sky, which gives most of the studio's light.
inline void lightBySunAlone(World& world) {
  world.everyTick(
      [&world](float) {
        world.setSun(world.camera()->rotation() * kKeyLightDirection, {1, 1, 1});
      },
      {.late = true});
}

}  // namespace tercet::tool
