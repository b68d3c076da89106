#include "world/lights/light_spawning.h"

#include <tercet/world/lights.h>

#include <cmath>

namespace tercet::detail {
namespace {

Ref<Light> spawnLightOfKind(World& world, const ModelLight& light) {
  constexpr std::string_view kName = "light";
  if (light.kind == ModelLight::Kind::Ambient) return world.spawn<AmbientLight>(kName);
  if (light.kind == ModelLight::Kind::Directional) return world.spawn<DirectionalLight>(kName);
  if (light.kind == ModelLight::Kind::Point) {
    const Ref<PointLight> point = world.spawn<PointLight>(kName);
    point->setRange(light.range);
    return point;
  }
  const Ref<SpotLight> spot = world.spawn<SpotLight>(kName);
  spot->setRange(light.range);
  spot->setInnerAngle(light.innerAngle);
  spot->setOuterAngle(light.outerAngle);
  return spot;
}

Vec3 scaleThatUndoes(const Mat4& matrix) {
  Vec3 scale(1);
  for (int axis = 0; axis < 3; ++axis) {
    const float length = glm::length(Vec3(matrix[axis]));
    if (std::isnormal(length) && std::abs(length - 1) > 1e-5f) scale[axis] = 1 / length;
  }
  return scale;
}

}  // namespace

void attachModelLight(Node& node, const ModelLight& light) {
  const Ref<Light> child = spawnLightOfKind(node.world(), light);
  child->setColor(light.color);
  child->setIntensity(light.intensity);
  if (const Vec3 scale = scaleThatUndoes(node.worldMatrix()); scale != Vec3(1)) child->setScale(scale);
  node.attach(child);
}

}  // namespace tercet::detail
