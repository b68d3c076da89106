#include "render/lights/shadow_atlas.h"

#include <tercet/core/bounds.h>

#include <algorithm>
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>

namespace tercet::detail {
namespace {

// Texels kept free at a tile's edge: for the filter, for the offset along the normal, and for snapping.
constexpr float kTileMargin = 5;

// A cascade gives way to the next over this share of its depths, and the last to no shadow.
constexpr float kCascadeFade = 0.1f;

// Cascades' ends rise in a constant ratio from the near plane, or from this share of the shadows' distance.
constexpr float kFirstCascadeShare = 1.0f / 40;

// How far towards the sun casters are looked for. Metres.
constexpr float kFarthestCaster = 1e7f;

// A flat map cannot hold a half sphere. This is the tangent of 80 degrees.
constexpr float kWidestSpotShadow = 5.671f;

// Half the width and height of the view at a depth.
Vec2 halfViewAt(const View& view, float depth) {
  const float height = view.lens.orthographic ? view.lens.zoom / 2 : std::tan(view.lens.zoom / 2) * depth;
  return {height * view.aspect(), height};
}

// The radius follows from the lens alone, so a cascade's texels keep their size as the camera turns.
PlacedLight::Sphere sphereAroundDepths(const View& view, float from, float to) {
  const float front = glm::length(halfViewAt(view, from)), back = glm::length(halfViewAt(view, to));
  const float depth = std::min((from + to) / 2 + (back * back - front * front) / (2 * (to - from)), to);
  return {view.position + view.forward * depth, std::hypot(back, to - depth)};
}

// In the space of a light with this rotation that stands at the world's origin.
Aabb boxAroundDepths(const View& view, float from, float to, Quat rotation) {
  Aabb box;
  for (const float depth : {from, to}) {
    for (const Vec2 corner : {Vec2(-1, -1), Vec2(1, -1), Vec2(-1, 1), Vec2(1, 1)}) {
      const Vec3 point = view.position + view.rotation * Vec3(corner * halfViewAt(view, depth), -depth);
      box.add(glm::conjugate(rotation) * point);
    }
  }
  return box;
}

}  // namespace

void ShadowAtlas::fit(std::uint32_t features, int size) {
  cascadeSize_ = size > 0 ? std::clamp(size, 64, 4096) / 2 * 2 : device_.isSoftware() ? 1024 : 2048;
  firstSpotRow_ = features & kSunShadows ? 2 * cascadeSize_ : 0;
  const glm::ivec2 needed(2 * cascadeSize_, firstSpotRow_ + (features & kSpotShadows ? cascadeSize_ : 0));
  if (needed == size_) return;
  release();
  size_ = needed;
  if (size_.y > 0)
    texture_ = device_.createTexture({.width = size_.x, .height = size_.y, .format = gpu::TextureFormat::Depth});
}

void ShadowAtlas::release() {
  if (texture_ != gpu::TextureId{}) device_.destroy(texture_);
  texture_ = {};
}

void ShadowAtlas::plan(const View& camera, const Sun& sun, std::span<PlacedLight> lights) {
  views_.clear();
  if (texture_ == gpu::TextureId{}) return;
  constants_.atlas = Vec4(1.0f / Vec2(size_), 0, 0);
  if (sun.shadowDistance > 0) addCascades(camera, sun);
  addSpots(camera, lights);
}

void ShadowAtlas::addCascades(const View& camera, const Sun& sun) {
  const Lens& lens = camera.lens;
  const float nearest = lens.nearDistance, farthest = std::min(sun.shadowDistance, lens.farDistance);
  if (!(farthest - nearest > 1e-3f * std::abs(farthest))) return;
  const Quat rotation = lookRotation(-sun.toSun);
  constants_.sunRight = Vec4(rotation * kRight, 0);
  constants_.sunUp = Vec4(rotation * kUp, 0);
  constants_.sunBack = Vec4(sun.toSun, 0);

  // With no perspective, cascades help only a view that is deeper than it is wide.
  const auto most = static_cast<float>(kCascades);
  const float count = lens.orthographic
                          ? std::clamp(std::ceil((farthest - nearest) / glm::length(halfViewAt(camera, 0))), 1.0f, most)
                          : most;
  const float start = std::max(nearest, farthest * kFirstCascadeShare);
  float from = nearest;
  for (int index = 0; index < static_cast<int>(count); ++index) {
    const float share = static_cast<float>(index + 1) / count;
    const float to = lens.orthographic ? glm::mix(nearest, farthest, share) : start * std::pow(farthest / start, share);
    addCascade(camera, rotation, static_cast<std::size_t>(index), from, to);

    // Where the far plane cuts the shadows short, they last right up to it.
    const bool cutShort = share == 1 && farthest < sun.shadowDistance;
    const float fade = kCascadeFade * (to - (share == 1 ? nearest : from));
    constants_.cascadeEnds[index] = cutShort ? to + fade : to;
    constants_.cascadeFades[index] = 1 / fade;
    from = to - fade;
  }
  constants_.atlas.z = count;
}

// The cascade moves in whole texels, so the edges of its shadows do not crawl.
void ShadowAtlas::addCascade(const View& camera, Quat rotation, std::size_t index, float from, float to) {
  const PlacedLight::Sphere sphere = sphereAroundDepths(camera, from, to);
  const auto texels = static_cast<float>(cascadeSize_);
  const float texel = 2 * sphere.radius / (texels - 2 * kTileMargin), width = texel * texels;
  const Vec3 center = glm::round(glm::conjugate(rotation) * sphere.center / texel) * texel;
  const glm::ivec2 corner = glm::ivec2(index % 2, index / 2) * cascadeSize_;
  const Lens lens{.orthographic = true, .zoom = width, .nearDistance = -width / 2, .farDistance = width / 2};
  ShadowView& shadow =
      addView(camera, rotation * center, rotation, lens, {corner.x, corner.y, cascadeSize_, cascadeSize_});
  shadow.pass.clampDepth = true;

  const Aabb seen = boxAroundDepths(camera, from, to, rotation);
  const Vec3 least = seen.min - kTileMargin * texel, most = seen.max + kTileMargin * texel;
  shadow.casters.viewProjection =
      glm::translate(glm::scale(Mat4(1), 1.0f / Vec3(Vec2(most - least) / 2.0f, kFarthestCaster)),
                     -Vec3(Vec2(least + most) / 2.0f, least.z)) *
      glm::mat4_cast(glm::conjugate(rotation));

  // From the sun's space, about the camera, to texels and depth.
  const Vec3 scale(1 / texel, -1 / texel, 1 / width), middle(Vec2(corner) + texels / 2, 0.5f);
  constants_.cascadeScales[index] = Vec4(scale, texel);
  constants_.cascadeOffsets[index] = Vec4(middle + (glm::conjugate(rotation) * camera.position - center) * scale, 0);
}

// The lights that are brightest from where the camera stands come first.
void ShadowAtlas::addSpots(const View& camera, std::span<PlacedLight> lights) {
  candidates_.clear();
  for (PlacedLight& light : lights) {
    if (light.record->shadows) candidates_.push_back({light.brightnessFrom(camera.position), &light});
  }
  std::ranges::sort(candidates_, [](const Candidate& a, const Candidate& b) {
    return a.importance != b.importance ? a.importance > b.importance : a.light < b.light;
  });
  for (std::size_t tile = 0; tile < std::min(candidates_.size(), kSpotTiles); ++tile) {
    candidates_[tile].light->shadow = static_cast<int>(tile);
    addSpot(camera, *candidates_[tile].light);
  }
}

void ShadowAtlas::addSpot(const View& camera, const PlacedLight& light) {
  const int size = cascadeSize_ / 2;
  const auto texels = static_cast<float>(size);
  const float cone = light.outerSine() / std::max(light.record->outerCosine, 0.01f);
  const float tangent = std::min(cone, kWidestSpotShadow) * texels / (texels - 2 * kTileMargin);
  const Lens lens{
      .zoom = 2 * std::atan(tangent), .nearDistance = std::min(0.05f, light.range / 100), .farDistance = light.range};
  const glm::ivec2 corner(light.shadow % 4 * size, firstSpotRow_ + light.shadow / 4 * size);
  const Quat rotation = lookRotation(light.forward, light.up);
  addView(camera, light.position, rotation, lens, {corner.x, corner.y, size, size});

  // The matrix takes an offset from the light.
  const auto tile = static_cast<std::size_t>(light.shadow);
  constants_.spotTiles[tile] = Vec4(Vec2(corner) + texels / 2, texels / 2, 2 * tangent / texels);
  constants_.spotMatrices[tile] = lens.matrix(1) * viewMatrix(Vec3(0), rotation);
}

ShadowView& ShadowAtlas::addView(const View& camera, Vec3 position, Quat rotation, const Lens& lens,
                                 const gpu::Area& area) {
  const View view{.viewProjection = lens.matrix(1) * viewMatrix(position, rotation),
                  .position = position,
                  .rotation = rotation,
                  .forward = rotation * kForward,
                  .lens = lens,
                  .area = area,
                  .layers = camera.layers,
                  .phase = camera.phase,
                  .detail = camera.detail};
  return views_.emplace_back(ShadowView{view, view, {.target = texture_, .area = area, .slopeBias = 1}});
}

}  // namespace tercet::detail
