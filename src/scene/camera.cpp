#include <fmt/core.h>
#include <tercet/scene/camera.h>

#include <algorithm>
#include <cmath>

#include "scene/scene_graph.h"

namespace tercet {

void Camera::setLens(const Lens& lens) {
  if (lens.orthographic ? !(lens.zoom > 0 && std::isfinite(lens.zoom)) : !(lens.zoom > 0 && lens.zoom < kPi)) {
    fail(lens.orthographic
             ? fmt::format("a camera's view cannot be {} metres high", lens.zoom)
             : fmt::format("a field of view lies between 0 and pi radians, not at {}; radians() converts degrees",
                           lens.zoom));
  }
  const float depth = lens.farDistance - lens.nearDistance;
  if (!(depth > 0 && std::isfinite(depth)) || (!lens.orthographic && lens.nearDistance <= 0)) {
    fail(fmt::format("a camera cannot see from {} to {} metres", lens.nearDistance, lens.farDistance));
  }
  lens_ = lens;
}

void Camera::setPerspective(float verticalFieldOfView, float nearDistance, float farDistance) {
  setLens({false, verticalFieldOfView, nearDistance, farDistance});
}

void Camera::setOrthographic(float height, float nearDistance, float farDistance) {
  setLens({true, height, nearDistance, farDistance});
}

void Camera::setWorldUp(Vec3 up) {
  worldUp_ = up;
  setWorldRotation(lookRotation(forward(), up));
}

void Camera::setViewport(const Viewport& viewport) {
  constexpr float kRounding = 1e-5f;
  const auto fits = [](float start, float size) { return start >= 0 && size > 0 && start + size <= 1 + kRounding; };
  if (!fits(viewport.position.x, viewport.size.x) || !fits(viewport.position.y, viewport.size.y)) {
    fail(fmt::format("a viewport lies within the picture, in fractions of it; {} x {} at ({}, {}) does not",
                     viewport.size.x, viewport.size.y, viewport.position.x, viewport.position.y));
  }
  viewport_ = viewport;
}

ImagePtr Camera::drawToImage(int width, int height) {
  if (std::min(width, height) < 1 || std::max(width, height) > kMaxImageSize)
    fail(fmt::format("a camera cannot draw an image of {} x {}; a side is from 1 to {}", width, height, kMaxImageSize));
  const std::size_t count = static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
  return target_ = std::make_shared<const Image>(Image{width, height, std::vector<Pixel>(count)});
}

void Camera::setScreenEffects(std::vector<ScreenEffect> effects) {
  if (std::ranges::any_of(effects, [](const ScreenEffect& each) { return !each.effect; }))
    fail("a camera was given a screen effect whose effect is null");
  screenEffects_ = std::move(effects);
}

Vec2 Camera::targetSize() const { return target_ ? Vec2(target_->width, target_->height) : graph_->pictureSize; }

Mat4 Camera::viewMatrix() const { return tercet::viewMatrix(worldPosition(), worldRotation()); }

Mat4 Camera::projectionMatrix() const {
  const Vec2 size = targetSize() * viewport_.size;
  return lens_.matrix(size.x / size.y);
}

Ray Camera::screenToRay(Vec2 point) const {
  const Mat4 projection = projectionMatrix();
  const Vec2 clip = ((point / targetSize() - viewport_.position) / viewport_.size * 2.0f - 1.0f) * Vec2(1, -1);
  const Vec3 across(clip.x / projection[0][0], clip.y / projection[1][1], 0);
  const Vec3 direction = lens_.orthographic ? kForward : across + kForward;
  const Vec3 start = (lens_.orthographic ? across : Vec3(0)) + direction * lens_.nearDistance;
  const Quat rotation = worldRotation();
  return {worldPosition() + rotation * start, glm::normalize(rotation * direction)};
}

std::optional<Vec2> Camera::worldToScreen(Vec3 point) const {
  const Vec4 seen = viewMatrix() * Vec4(point, 1);
  if (-seen.z < lens_.nearDistance) return std::nullopt;
  const Vec4 clip = projectionMatrix() * seen;
  return ((Vec2(clip.x, -clip.y) / clip.w + 1.0f) * 0.5f * viewport_.size + viewport_.position) * targetSize();
}

}  // namespace tercet
