#include "physics/dynamics/contact_finder.h"

#include <BulletCollision/NarrowPhaseCollision/btPolyhedralContactClipping.h>

#include <algorithm>

#include "physics/dynamics/conversions.h"
#include "physics/pieces.h"

namespace tercet::detail::bullet {
namespace {

// A contact that is not going to get deeper than this stops nothing: it is the seam between two floors. Metres.
constexpr float kGraze = 0.0015f;

// A motion that ends this near to something may yet reach it, with what gravity adds. Metres.
constexpr float kNearlyThere = 0.006f;

// Cosines: a normal this near to a face's is taken for it, and contacts with normals this near are thinned as one.
constexpr float kOnFace = 0.996f;
constexpr float kSameNormal = 0.999f;

Vec3 normalOf(const std::array<Vec3, 3>& t) { return glm::normalize(glm::cross(t[1] - t[0], t[2] - t[0])); }

// The face of a shape that looks most nearly along `direction`; of a round one, its core.
template <class Add>
Vec3 faceTowards(const Convex& convex, Vec3 direction, const Add& add) {
  if (convex.kind == Convex::Kind::Round) {
    add(Vec3(0, convex.leverage(), 0));
    if (convex.leverage() > 0) add(Vec3(0, -convex.leverage(), 0));
    return Vec3(0);
  }
  if (convex.kind == Convex::Kind::Triangle) {
    const Vec3 normal = normalOf(convex.triangle);
    const bool front = glm::dot(normal, direction) >= 0;
    for (std::size_t i = 0; i < 3; ++i) add(convex.triangle[front ? i : 2 - i]);
    return front ? normal : -normal;
  }
  if (convex.kind == Convex::Kind::Box) {
    const Vec3 size = glm::abs(direction);
    const int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    Vec3 normal(0), u(0), v(0);
    normal[axis] = std::copysign(1.0f, direction[axis]);
    u[(axis + 1) % 3] = 1;
    v[(axis + 2) % 3] = normal[axis];
    for (const Vec3 corner : {u + v, v - u, -u - v, u - v}) add((normal + corner) * convex.half);
    return normal;
  }
  const Vec3 tip = convex.farthest(direction);
  const auto fit = [&](const Hull::Face& face) {
    const bool holdsTip = face.offset - glm::dot(face.normal, tip) < 2e-3f * convex.outerRadius;
    return glm::dot(face.normal, direction) + (holdsTip ? 2.0f : 0.0f);
  };
  const auto best = std::ranges::max_element(convex.hull->faces, {}, fit);
  if (best == convex.hull->faces.end()) return Vec3(0);
  for (const Vec3 corner : best->corners) add(corner);
  return best->normal;
}

// Appends the four that span the most, and the deepest. The choice starts from a corner of `a`, and not from the
// deepest as is usual, so that it stays the same while a body rests.
void keepWidest(std::span<const FoundContact> all, const PlacedConvex& a, std::vector<FoundContact>& kept) {
  if (all.size() <= 4) return void(kept.insert(kept.end(), all.begin(), all.end()));
  const std::size_t start = kept.size();
  const auto best = [&](const auto& score) { return *std::ranges::max_element(all, {}, score); };
  const auto keep = [&](const FoundContact& contact) {
    const auto same = [&](const FoundContact& other) { return other.onA == contact.onA; };
    if (std::ranges::none_of(std::span(kept).subspan(start), same)) kept.push_back(contact);
    return contact.onA;
  };
  const Vec3 slant = a.axes * Vec3(1, 0.83f, 0.71f);
  const Vec3 first = keep(best([&](const FoundContact& c) { return glm::dot(c.onA - a.position, slant); }));
  const Vec3 second = keep(best([&](const FoundContact& c) { return squared(c.onA - first); }));
  const Vec3 across = glm::cross(second - first, all[0].normal);
  keep(best([&](const FoundContact& c) { return glm::dot(c.onA - first, across); }));
  keep(best([&](const FoundContact& c) { return -glm::dot(c.onA - first, across); }));

  const FoundContact deepest = best([](const FoundContact& c) { return -c.distance(); });
  const auto asDeep = [&](const FoundContact& c) { return c.distance() < deepest.distance() + kGraze / 2; };
  if (std::ranges::none_of(std::span(kept).subspan(start), asDeep)) keep(deepest);
}

// The corners that a point of a triangle lies between: one, the two of an edge, or all. They are written to `room`.
std::span<const Vec3> featureAt(const std::array<Vec3, 3>& corners, Vec3 point, std::array<Vec3, 3>& room) {
  const Vec3 area = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
  std::size_t count = 0;
  for (std::size_t i = 0; i < 3; ++i) {
    const Vec3 from = corners[(i + 1) % 3], to = corners[(i + 2) % 3];
    if (glm::dot(glm::cross(to - from, point - from), area) > 1e-3f * squared(area)) room[count++] = corners[i];
  }
  return std::span(room).first(count);
}

// Visits the triangles of `surface` that may touch `box`.
template <class Visit>
void visitTriangles(const PlacedShape& surface, const Aabb& box, const Visit& visit) {
  Convex convex;
  std::array<Vec3, 3>& corners = convex.triangle;
  Pieces(surface).near(box, [&](const detail::Convex& piece) {
    Aabb bounds;
    for (std::size_t i = 0; i < 3; ++i) bounds.add(corners[i] = piece.origin + piece.axes * DVec3(piece.points[i]));
    if (bounds.overlaps(box) && squared(glm::cross(corners[1] - corners[0], corners[2] - corners[0])) > 1e-20f) {
      visit(PlacedConvex(convex, Vec3(0), Mat3(1)));
    }
    return 0.0f;
  });
}

}  // namespace

std::span<const FoundContact> ContactFinder::find(const PlacedConvex& a, const PlacedConvex& b,
                                                  const Outlook& outlook) {
  found_.clear();
  kept_.clear();
  add(a, b, outlook);
  keepWidest(found_, a, kept_);
  return kept_;
}

std::span<const FoundContact> ContactFinder::find(const PlacedConvex& a, const PlacedShape& surface,
                                                  const Outlook& outlook) {
  found_.clear();
  patches_.clear();
  visitTriangles(surface, padded(a.bounds(), outlook.reach), [&](const PlacedConvex& triangle) {
    const std::size_t begin = found_.size();
    const std::optional<Separation> gap = add(a, triangle, outlook);
    if (!gap || found_.size() == begin) return;
    const std::array<Vec3, 3>& corners = triangle.convex.triangle;
    const bool onFace = std::abs(glm::dot(found_[begin].normal, normalOf(corners))) > 0.999999f;
    patches_.push_back({corners, *gap, onFace, begin, found_.size()});
  });
  dropInnerEdges();

  kept_.clear();
  for (std::span<FoundContact> rest = found_; !rest.empty();) {
    const Vec3 normal = rest[0].normal;
    const auto others = std::partition(
        rest.begin(), rest.end(), [&](const FoundContact& c) { return !(glm::dot(c.normal, normal) < kSameNormal); });
    keepWidest({rest.begin(), others}, a, kept_);
    rest = {others, rest.end()};
  }
  return kept_;
}

// A contact that lies ahead is found where the motion will bring `a`, since the nearest points now say little of that.
std::optional<Separation> ContactFinder::add(const PlacedConvex& a, const PlacedConvex& b, const Outlook& outlook) {
  std::optional<Separation> gap = separation(a, b, outlook.reach);
  if (!gap) return {};
  Vec3 ahead(0);
  const float closing = -glm::dot(outlook.motion, gap->normal), room = std::max(gap->distance, 0.0f);
  if (gap->distance > -kGraze && closing > std::max(2 * kGraze, room - kNearlyThere)) {
    const Vec3 motion = outlook.motion * std::max(1.0f, (room + 3 * kGraze) / closing);
    const std::optional<float> time = timeOfImpact(a, motion, b, std::min(kGraze, a.convex.innerRadius / 2));
    if (!time) return {};
    ahead = motion * *time;
    if (*time > 0) gap = separation(a.moved(ahead), b, outlook.reach);
    if (!gap) return {};
  }

  const std::size_t begin = found_.size();
  const PlacedConvex there = a.moved(ahead);
  if (!addFaces(there, b, *gap, outlook.reach) && gap->distance <= outlook.reach) {
    found_.push_back({gap->point + gap->normal * gap->distance, gap->point, gap->normal});
    addCapsuleEnds(there, b, *gap, outlook.reach);
  }
  for (FoundContact& contact : std::span(found_).subspan(begin)) contact.onA -= ahead;
  gap->distance -= glm::dot(ahead, gap->normal);
  return gap;
}

// If the normal is that of a face of either, adds the part of the other's face that lies over it. Returns whether
// that accounts for the nearest point.
bool ContactFinder::addFaces(const PlacedConvex& a, const PlacedConvex& b, const Separation& gap, float reach) {
  const auto take = [&](Side& side, const PlacedConvex& shape, Vec3 direction) {
    side.corners.resizeNoInitialize(0);
    side.normal = shape.axes * faceTowards(shape.convex, direction * shape.axes, [&](Vec3 corner) {
                    side.corners.push_back(toBullet(shape.position - a.position + shape.axes * corner));
                  });
    return glm::dot(side.normal, direction);
  };
  const float fitA = take(sideA_, a, -gap.normal), fitB = take(sideB_, b, gap.normal);
  if (std::max(fitA, fitB) < kOnFace) return false;

  const bool onB = fitB >= fitA - 1e-5f;
  const Side& face = onB ? sideB_ : sideA_;
  Side& other = onB ? sideA_ : sideB_;
  const Convex& otherShape = onB ? a.convex : b.convex;
  const float radius = otherShape.kind == Convex::Kind::Round ? otherShape.margin : 0;
  clip(face, other);

  bool nearestFound = false;
  for (int i = 0; i < other.corners.size(); ++i) {
    const Vec3 corner = fromBullet(other.corners[i]) - face.normal * radius;
    const float distance = glm::dot(corner - fromBullet(face.corners[0]), face.normal);
    nearestFound |= distance <= gap.distance + kGraze;
    if (distance > reach) continue;
    const Vec3 point = a.position + corner, onFace = point - face.normal * distance;
    found_.push_back(onB ? FoundContact{point, onFace, face.normal} : FoundContact{onFace, point, -face.normal});
  }
  return nearestFound;
}

void ContactFinder::clip(const Side& face, Side& other) {
  const bool segment = other.corners.size() <= 2;
  const int count = face.corners.size();
  for (int i = 0; i < count; ++i) {
    const btVector3 outward = (face.corners[(i + 1) % count] - face.corners[i]).cross(toBullet(face.normal));
    const float offset = -outward.dot(face.corners[i]);
    clipped_.resizeNoInitialize(0);
    if (other.corners.size() == 1 && outward.dot(other.corners[0]) + offset <= 0) continue;
    btPolyhedralContactClipping::clipFace(other.corners, clipped_, outward, offset);

    // Bullet takes a segment for a polygon, and so cuts it twice in one place.
    other.corners.resizeNoInitialize(0);
    for (int k = 0; k < clipped_.size(); ++k) {
      const auto repeats = [&](int earlier) {
        return earlier >= 0 && clipped_[k].distance2(clipped_[earlier]) < 1e-10f;
      };
      if (!segment || !(repeats(k - 1) || repeats(k - 2))) other.corners.push_back(clipped_[k]);
    }
  }
}

// A capsule that lies along an edge or another capsule would rock on a single point.
void ContactFinder::addCapsuleEnds(const PlacedConvex& a, const PlacedConvex& b, const Separation& gap, float reach) {
  if (a.convex.kind != Convex::Kind::Round || a.convex.leverage() == 0) return;
  const Convex ball = Convex::ball(a.convex.margin);
  for (const float end : {-a.convex.leverage(), a.convex.leverage()}) {
    const std::optional<Separation> near = separation({ball, a.position + a.axes[1] * end, a.axes}, b, reach);
    if (near && glm::dot(near->normal, gap.normal) > kOnFace &&
        glm::distance(near->point, gap.point) > ball.margin / 4) {
      found_.push_back({near->point + near->normal * near->distance, near->point, near->normal});
    }
  }
}

// An edge or corner stops a body only if no triangle that shares it is nearer, or is touched on its face. Otherwise
// the surface goes on there, and the body would trip over a line that is not to be seen.
void ContactFinder::dropInnerEdges() {
  std::ranges::sort(patches_, {},
                    [](const Patch& patch) { return std::tuple(!patch.onFace, patch.gap.distance, patch.begin); });
  kept_.clear();
  for (std::size_t i = 0; i < patches_.size(); ++i) {
    const Patch& patch = patches_[i];
    std::array<Vec3, 3> room{};
    const std::span<const Vec3> feature = featureAt(patch.corners, patch.gap.point, room);
    const auto shares = [&](const Patch& other) {
      return std::ranges::all_of(feature, [&](Vec3 corner) { return std::ranges::count(other.corners, corner) != 0; });
    };
    if (patch.onFace || std::ranges::none_of(std::span(patches_).first(i), shares)) {
      kept_.insert(kept_.end(), found_.data() + patch.begin, found_.data() + patch.end);
    }
  }
  found_.swap(kept_);
}

std::optional<float> timeOfImpact(const PlacedConvex& a, Vec3 motion, const PlacedShape& surface, float allowed) {
  // In stretches, since the box around a long slanting path would hold most of the surface.
  const Aabb start = a.bounds();
  const int stretches = static_cast<int>(std::clamp(glm::length(motion) / (8 * a.convex.outerRadius), 1.0f, 32.0f));
  const Vec3 stretch = motion / static_cast<float>(stretches);
  std::optional<float> first;
  for (int i = 0; i < stretches && first.value_or(1) * static_cast<float>(stretches) >= static_cast<float>(i); ++i) {
    const Vec3 offset = stretch * static_cast<float>(i);
    visitTriangles(surface, swept({start.min + offset, start.max + offset}, stretch),
                   [&](const PlacedConvex& triangle) {
                     const std::optional<float> time = timeOfImpact(a, motion, triangle, allowed);
                     if (time && *time < first.value_or(1)) first = time;
                   });
  }
  return first;
}

}  // namespace tercet::detail::bullet
