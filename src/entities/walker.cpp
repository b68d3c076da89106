#include "entities/walker.h"

#include <algorithm>
#include <cmath>

namespace tercet::detail {
namespace {

// It keeps this far from what it meets: enough that rounding does not put it inside, and still a contact. Metres.
constexpr float kSkin = 0.0005f;

// The most surfaces that it follows in one move.
constexpr int kMostSlides = 5;

Vec3 level(Vec3 vector) { return {vector.x, 0, vector.z}; }

bool negligible(Vec3 motion) { return !(glm::dot(motion, motion) > 1e-12f); }

}  // namespace

Walker::Walker(Collision& collision, QueryFilter filter, const Build& build, Vec3 start)
    : feet(start),
      collision_(collision),
      filter_(std::move(filter)),
      build_(build),
      leastUp_(std::max(std::cos(build.steepestSlope) - 1e-4f, 0.05f)) {}

// Goes as far along `motion` as it can. It backs off the way it came, since backing off along the normal would make it
// creep down slopes.
std::optional<Hit> Walker::advance(Vec3 motion) {
  if (negligible(motion)) return {};
  const float length = glm::length(motion);
  const Vec3 direction = motion / length;
  const std::optional<Hit> hit = collision_.sweep(build_.shape, {feet}, direction * (length + kSkin), filter_);
  if (!hit) {
    feet += motion;
    return {};
  }
  const float room = hit->distance - kSkin / std::max(-glm::dot(direction, hit->normal), 0.1f);
  if (room > kSkin / 4) feet += direction * std::min(room, length);
  return hit;
}

void Walker::ride(Ref<WorldObject> platform, Vec3 motion) {
  const auto accept = filter_.accept;
  filter_.accept = [&](const WorldObject& object) { return &object != platform.get() && (!accept || accept(object)); };
  advance({0, std::max(motion.y, 0.0f), 0});
  const std::size_t known = walls.size();
  slide(level(motion));
  walls.resize(known);
  advance({0, std::min(motion.y, 0.0f), 0});
  filter_.accept = accept;
}

void Walker::leaveOverlaps() {
  for (int round = 0; round < kMostSlides; ++round) {
    const std::vector<Hit> overlaps = collision_.penetrations(build_.shape, {feet}, filter_);
    if (overlaps.empty()) return;
    const Hit& deepest = *std::ranges::max_element(overlaps, {}, &Hit::distance);
    const Vec3 way = deepest.normal.y >= leastUp_ ? kUp / deepest.normal.y : deepest.normal;
    feet += way * (deepest.distance + kSkin);
  }
}

// A level move. It goes up gentle slopes at the same pace over the ground, and along all else as if it were a wall.
void Walker::slide(Vec3 motion) {
  const Vec3 wanted = motion;
  std::optional<Vec3> lastWall;
  for (int round = 0; round < kMostSlides; ++round) {
    const Vec3 start = feet;
    const std::optional<Hit> hit = advance(motion);
    if (!hit) return;
    motion = level(motion - (feet - start));
    if (hit->normal.y >= leastUp_ && !isHighLedge(*hit)) {
      motion.y = -glm::dot(motion, hit->normal) / hit->normal.y + 1e-3f * glm::length(motion);
      continue;
    }
    if (negligible(level(hit->normal))) return;
    const Vec3 wall = glm::normalize(level(hit->normal));
    walls.push_back({hit->object, hit->point, wall});
    motion -= wall * (std::min(glm::dot(motion, wall), 0.0f) - 1e-4f * glm::length(motion));
    const bool cornered = lastWall && glm::dot(motion, *lastWall) < -1e-3f * glm::length(motion);
    if (cornered || glm::dot(motion, wanted) <= 0) return;
    lastWall = wall;
  }
}

// A ledge that is low beside the round foot feels like a slope.
bool Walker::isHighLedge(const Hit& hit) const {
  if (!footing || hit.point.y - footing->point.y <= build_.stepHeight + kSkin) return false;
  const std::optional<Footing> top = footingOn(hit);
  return top && top->normal != hit.normal;
}

void Walker::walk(Vec3 motion) {
  // In strides, so that it takes stairs one at a time however long the tick is.
  const float longest = std::max(build_.shape.size().x / 4, 0.01f);
  const int strides = static_cast<int>(std::clamp(std::ceil(glm::length(motion) / longest), 1.0f, 16.0f));
  for (int i = 0; i < strides; ++i) stride(motion / static_cast<float>(strides));
}

void Walker::stride(Vec3 motion) {
  const Vec3 start = feet;
  const std::size_t known = walls.size();
  slide(motion);
  if (!footing) return;

  if (walls.size() > known && build_.stepHeight > 0) {
    const Vec3 blocked = std::exchange(feet, start);
    const Footing before = *footing;
    const std::size_t met = walls.size();
    const bool climbed = stepUp(motion) && glm::dot(feet - blocked, motion) > 0.01f * glm::dot(motion, motion);
    walls.resize(climbed ? known : met);
    if (climbed) return;
    feet = blocked;
    footing = before;
  }

  const float slope = glm::length(motion) * std::sqrt(1 - leastUp_ * leastUp_) / leastUp_;
  const float drop = build_.stepHeight + slope + 2 * kSkin;
  footing =
      stepDown(drop + 10 * kSkin, std::numeric_limits<float>::max(), std::min(footing->point.y, start.y + drop) - drop);
}

bool Walker::stepUp(Vec3 motion) {
  const float startY = feet.y, highest = footing->point.y + build_.stepHeight + kSkin;
  advance(kUp * (build_.stepHeight + 2 * kSkin));
  footing.reset();
  slide(motion);
  footing = stepDown(feet.y - startY + 2 * kSkin, highest, std::numeric_limits<float>::lowest());
  return footing.has_value();
}

// Goes down onto a footing between two heights, or else stays where it is.
std::optional<Footing> Walker::stepDown(float depth, float highest, float lowest) {
  const Vec3 start = feet;
  if (const std::optional<Hit> hit = advance(kUp * -depth)) {
    const std::optional<Footing> found = footingOn(*hit);
    if (found && found->point.y <= highest && found->point.y >= lowest) return found;
  }
  feet = start;
  return {};
}

// The round foot meets a ledge at a slant, however flat that is. A ray just beyond the edge finds the true slope.
std::optional<Footing> Walker::footingOn(const Hit& hit) const {
  constexpr float kBeyond = 0.005f, kAbove = 0.02f;
  if (hit.normal.y < 0.01f) return {};
  Vec3 normal = hit.normal;
  if (!negligible(level(normal))) {
    const Vec3 from = hit.point - glm::normalize(level(normal)) * kBeyond + kUp * kAbove;
    const auto same = [&](const WorldObject& object) { return &object == hit.object.get(); };
    const std::optional<Hit> top = collision_.raycast({from, -kUp}, 2 * kAbove, {.accept = same});
    if (top && top->distance > 0 && top->normal.y > normal.y + 0.01f) normal = top->normal;
  }
  if (normal.y < leastUp_) return {};
  return Footing{hit.object, hit.point, normal};
}

bool Walker::rise(float height) {
  Vec3 motion = kUp * height;
  for (int round = 0; round < kMostSlides; ++round) {
    const Vec3 start = feet;
    const std::optional<Hit> hit = advance(motion);
    if (!hit) return false;
    if (hit->normal.y < -0.7f) break;
    motion -= feet - start;
    motion -= hit->normal * (glm::dot(motion, hit->normal) - 1e-3f * glm::length(motion));
  }
  return true;
}

bool Walker::fall(float depth) {
  Vec3 motion = kUp * -depth;
  std::optional<Vec3> lastNormal;
  for (int round = 0; round < kMostSlides; ++round) {
    const Vec3 start = feet;
    const std::optional<Hit> hit = advance(motion);
    if (!hit) return false;
    if ((footing = footingOn(*hit))) return true;

    motion -= feet - start;
    const Vec3 crease = glm::cross(hit->normal, lastNormal.value_or(hit->normal));
    if (glm::dot(crease, crease) < 1e-4f) {
      motion -= hit->normal * (glm::dot(motion, hit->normal) - 1e-3f * glm::length(motion));
    } else if (const Vec3 along = glm::normalize(crease); 1 - along.y * along.y < leastUp_ * leastUp_) {
      motion = along * glm::dot(motion, along) + (hit->normal + *lastNormal) * (1e-3f * glm::length(motion));
    } else {
      footing = Footing{hit->object, hit->point};  // two steep slopes make a gutter that it can stand in
      return true;
    }
    lastNormal = hit->normal;
  }
  return false;
}

}  // namespace tercet::detail
