#include "render/effects/semantic_constants.h"

#include "core/srgb.h"

namespace tercet::detail {
namespace {

// How far from the world's origin the sun stands for an effect that wants its position, unless the camera is farther.
constexpr float kSunDistance = 1000;  // metres

// From view space with +Z forward to depth that runs from 0 at the near plane to 1 at the far one.
Mat4 conventionalProjection(const View& view) {
  Mat4 projection = view.lens.matrix(view.aspect());
  for (int column = 0; column < 4; ++column) projection[column].z = projection[column].w - projection[column].z;
  projection[2] = -projection[2];
  return projection;
}

}  // namespace

void SemanticConstants::beginFrame(double seconds, bool gamma) {
  const double elapsed = std::max(seconds - std::exchange(lastSeconds_, seconds).value_or(seconds), 0.0);
  block_.times = Vec4(seconds, elapsed, gamma ? 1 : 0, 0);
}

// Files add lights up with no tone mapping, so the brightest channel is brought down to 1.
Vec4 SemanticConstants::shown(Vec3 color) const {
  color /= std::max(brightnessOf(color), 1.0f);
  if (block_.times.z == 0) return {color, 1};
  return {encodeSrgb(color.r), encodeSrgb(color.g), encodeSrgb(color.b), 1};
}

void SemanticConstants::setLights(const View& camera, const Sun& sun, Vec3 ambient,
                                  std::span<const PlacedLight> locals) {
  // Files add the ambient light to the rest as they are, so it is what it would add to a surface half lit.
  const Vec3 half(0.5f);
  block_.ambient = Vec4(ambient, 1);
  block_.shownAmbient = Vec4(Vec3(shown(glm::min(half + ambient, 1.0f)) - shown(half)), 1);
  const float distance = std::max(kSunDistance, 10 * glm::length(camera.position));
  block_.sun = {Vec4(sun.toSun * distance, 10 * distance), Vec4(-sun.toSun, -1), Vec4(sun.color, 1), shown(sun.color)};

  const auto importance = [&](const PlacedLight* light) {
    return light ? light->brightnessFrom(camera.position) : -1.0f;
  };
  std::array<const PlacedLight*, kLights> chosen{};
  for (const PlacedLight& light : locals) {
    const PlacedLight*& least = *std::ranges::min_element(chosen, {}, importance);
    if (importance(&light) > importance(least)) least = &light;
  }
  // In the order of their slots, so that they keep their numbers as the camera moves.
  std::ranges::sort(chosen, [](const PlacedLight* a, const PlacedLight* b) { return a && (!b || a < b); });
  for (std::size_t i = 0; i < kLights; ++i) {
    const PlacedLight* light = chosen[i];
    block_.lights[i] = !light ? Block::Light{}
                              : Block::Light{Vec4(light->position, light->range),
                                             Vec4(light->forward, light->spot() ? light->record->outerCosine : -1),
                                             Vec4(light->record->color, 1), shown(light->record->color)};
  }
}

std::size_t SemanticConstants::bind(const View& view) {
  Mat4 toWorld = glm::mat4_cast(view.rotation);
  toWorld[2] = -toWorld[2];
  toWorld[3] = Vec4(view.position, 1);
  block_.viewInverse = toWorld;
  block_.view = glm::transpose(Mat3(toWorld));
  block_.view[3] = Vec4(Mat3(block_.view) * -view.position, 1);
  block_.projection = conventionalProjection(view);
  block_.projectionInverse = glm::inverse(block_.projection);
  block_.viewProjection = block_.projection * block_.view;
  block_.viewProjectionInverse = block_.viewInverse * block_.projectionInverse;
  block_.camera = Vec4(view.position, view.lens.nearDistance);
  block_.cameraForward = Vec4(view.forward, view.lens.farDistance);
  const Vec2 size(view.area.width, view.area.height);
  block_.viewport = Vec4(size, 1.0f / size);

  const std::size_t bytes = buffer_.write(0, std::as_bytes(std::span(&block_, 1)));
  device_.bindConstants(kViewConstantsSlot, buffer_.id());
  return bytes;
}

}  // namespace tercet::detail
