#include "render/particles/cloud.h"

#include <algorithm>

namespace tercet::detail {
namespace {

// Around the origin and every unit vector within `spread` of `axis`.
Aabb boxOfCone(Vec3 axis, float spread) {
  const float cosine = std::cos(spread), sine = std::sin(spread);
  const auto reach = [&](float along) {
    return along >= cosine ? 1 : std::max(along * cosine + std::sqrt(std::max(1 - along * along, 0.0f)) * sine, 0.0f);
  };
  return {-Vec3(reach(-axis.x), reach(-axis.y), reach(-axis.z)), {reach(axis.x), reach(axis.y), reach(axis.z)}};
}

// As travel() in particles.hlsl.
Vec2 travelOver(double drag, double age) {
  const double x = std::max(drag * age, 1e-6), coasted = -std::expm1(-x) / x;
  return Vec2(coasted * age, (1 - coasted) / x * age * age);
}

void sweepBox(Aabb& box, Vec3 way) { box = {box.min + glm::min(way, 0.0f), box.max + glm::max(way, 0.0f)}; }

}  // namespace

Cloud::Cloud(const Spray& whole, std::shared_ptr<const ParticleLook> drawnAs)
    : spray(whole), begin(whole.from), end(whole.until), posedAt(whole.from), look(std::move(drawnAs)) {
  const glm::mat3x4 rows = glm::transpose(whole.pose);
  for (int i = 0; i < 3; ++i) pose.rows[i] = Float4(Vec3(rows[i]), rows[i].w);
}

Cloud::Living Cloud::livingAt(double seconds) const {
  if (seconds < begin || seconds >= death()) return {};
  if (spray.rate == 0) return {.count = static_cast<double>(spray.count), .born = begin};
  const double first = numberAt(std::max(begin, seconds - spray.style.lifetime.y));
  const double unborn = std::min(numberAt(end), std::floor(spray.total + spray.rate * (seconds - spray.from)) + 1);
  return {first, std::max(unborn - first, 0.0), spray.from + (first - spray.total) / spray.rate, 1.0 / spray.rate};
}

Aabb Cloud::boundsFrom(const Affine& emitterPose, double earliest, double latest) const {
  const ParticleStyle& style = spray.style;
  const float scale = emitterPose.largestScale();
  const Vec2 travel = travelOver(style.drag, style.lifetime.y);

  const Aabb cone = boxOfCone(style.direction, style.spread);
  Aabb thrown;
  for (const float speed : {style.speed.x, style.speed.y}) {
    thrown.add(cone.min * (speed * travel.x));
    thrown.add(cone.max * (speed * travel.x));
  }
  Aabb box = emitterPose.box({thrown.min - style.volume / 2.0f, thrown.max + style.volume / 2.0f});
  sweepBox(box, spray.velocity * travel.x);
  sweepBox(box, style.gravity * (scale * travel.y));
  sweepBox(box, driftedBy(latest) - driftedBy(earliest));

  // A square that spins reaches further than its side; a streak may be seen at twice its length.
  const float fastest = scale * (std::max(-style.speed.x, style.speed.y) + glm::length(style.gravity) * travel.x) +
                        glm::length(spray.velocity);
  const float margin =
      0.71f * scale * std::max(style.size.x, style.size.y) + 1.5f * fastest * std::min(style.stretch, style.lifetime.y);
  return Aabb::around(box.center() + driftedBy(earliest), box.size() / 2.0f + margin);
}

}  // namespace tercet::detail
