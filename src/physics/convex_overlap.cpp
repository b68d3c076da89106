// The expanding polytope algorithm. It grows a polytope inside the difference of the two cores, always at the face
// that is least far out, until that face is one of the difference's own.
#include <algorithm>
#include <array>
#include <vector>

#include "physics/convex.h"

namespace tercet::detail {
namespace {

constexpr double kFlat = 1e-9;

class Polytope {
 public:
  struct Face {
    std::array<std::size_t, 3> corners;
    DVec3 normal;
    double distance;  // from the origin; negative while the origin is outside
  };

  // `d` lies behind the anticlockwise triangle of the others.
  Polytope(const DVec3& a, const DVec3& b, const DVec3& c, const DVec3& d) : points_{a, b, c, d} {
    for (const auto corners : {std::array<std::size_t, 3>{0, 1, 2}, {1, 0, 3}, {2, 1, 3}, {0, 2, 3}}) addFace(corners);
  }

  Face innermost() const { return *std::ranges::min_element(faces_, {}, &Face::distance); }

  void add(const DVec3& point) {
    std::vector<std::pair<std::size_t, std::size_t>> rim;
    std::erase_if(faces_, [&](const Face& face) {
      if (!(glm::dot(face.normal, point) - face.distance > kFlat)) return false;
      for (std::size_t i = 0; i < 3; ++i) {
        const std::size_t from = face.corners[i], to = face.corners[(i + 1) % 3];
        if (std::erase(rim, std::pair(to, from)) == 0) rim.emplace_back(from, to);
      }
      return true;
    });
    points_.push_back(point);
    for (const auto& [from, to] : rim) addFace({from, to, points_.size() - 1});
  }

  bool empty() const { return faces_.empty(); }

 private:
  void addFace(std::array<std::size_t, 3> corners) {
    const DVec3& first = points_[corners[0]];
    const DVec3 normal = glm::normalize(glm::cross(points_[corners[1]] - first, points_[corners[2]] - first));
    const double distance = glm::dot(normal, first);
    faces_.push_back({corners, normal, std::isnan(distance) ? std::numeric_limits<double>::infinity() : distance});
  }

  std::vector<DVec3> points_;
  std::vector<Face> faces_;
};

}  // namespace

Gap coreOverlap(const Convex& a, const Convex& b) {
  const auto farthest = [&](const DVec3& direction) { return a.support(direction) - b.support(-direction); };

  // Any tetrahedron will do to start from. Each corner is sought square to the edges so far; where there is none,
  // the difference is flat that way, and the cores part with no move at all.
  std::array<DVec3, 4> corners{farthest({0, -1, 0})};
  DVec3 direction(0, 1, 0);
  for (std::size_t found = 1; found < corners.size(); ++found) {
    const DVec3 edge = corners[1] - corners[0];
    if (found == 2) direction = glm::normalize(glm::cross(edge, DVec3(0, 0, 1)));
    if (found == 3) direction = glm::normalize(glm::cross(edge, corners[2] - corners[0]));
    const DVec3 ahead = farthest(direction), behind = farthest(-direction);
    if (glm::dot(ahead - behind, direction) <= 1e3 * kFlat) return {.normal = direction};
    corners[found] = glm::dot(ahead + behind - 2.0 * corners[0], direction) > 0 ? ahead : behind;
  }
  if (glm::dot(corners[3] - corners[0], direction) > 0) std::swap(corners[0], corners[1]);

  // Each direction tried gives a move that is sure to be enough, so the best of them stands if rounding intervenes.
  Polytope polytope(corners[0], corners[1], corners[2], corners[3]);
  Gap best{.normal = {0, 1, 0}, .distance = -std::numeric_limits<double>::infinity()};
  for (int step = 0; step < 512 && !polytope.empty(); ++step) {
    const Polytope::Face face = polytope.innermost();
    const DVec3 point = farthest(face.normal);
    const double depth = glm::dot(point, face.normal);
    if (-depth > best.distance) best = {.normal = -face.normal, .distance = -depth};
    if (!(-best.distance - face.distance > 10 * kFlat)) break;
    polytope.add(point);
  }
  return best;
}

}  // namespace tercet::detail
