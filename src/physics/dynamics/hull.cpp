#include "physics/dynamics/hull.h"

#include <LinearMath/btConvexHullComputer.h>

#include <algorithm>

#include "physics/dynamics/conversions.h"

namespace tercet::detail::bullet {
namespace {

// Bullet rounds the points to a grid, and so cuts flat faces into pieces. This joins them again.
constexpr float kSamePlane = 0.99999f;

int countOf(const std::vector<Vec3>& points) { return static_cast<int>(points.size()); }

// Twice the area, along the normal.
Vec3 areaOf(const std::vector<Vec3>& polygon) {
  Vec3 area(0);
  for (std::size_t i = 2; i < polygon.size(); ++i) {
    area += glm::cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]);
  }
  return area;
}

void sortAround(Vec3 normal, std::vector<Vec3>& polygon) {
  Vec3 middle(0);
  for (const Vec3 corner : polygon) middle += corner / static_cast<float>(polygon.size());
  const Vec3 x = polygon[0] - middle, y = glm::cross(normal, x);
  std::ranges::stable_sort(polygon, {},
                           [&](Vec3 p) { return std::atan2(glm::dot(p - middle, y), glm::dot(p - middle, x)); });
}

void addFace(std::vector<Hull::Face>& faces, const std::vector<Vec3>& polygon) {
  const Vec3 area = areaOf(polygon);
  if (!(squared(area) > 0)) return;
  const Vec3 normal = glm::normalize(area);
  const auto same =
      std::ranges::find_if(faces, [&](const auto& face) { return glm::dot(face.normal, normal) > kSamePlane; });
  if (same == faces.end()) return faces.push_back({normal, 0, polygon});
  for (const Vec3 corner : polygon) {
    if (std::ranges::find(same->corners, corner) == same->corners.end()) same->corners.push_back(corner);
  }
  sortAround(same->normal, same->corners);
}

void wrap(Hull& hull, const std::vector<Vec3>& points) {
  btConvexHullComputer computer;
  computer.compute(&points[0].x, sizeof(Vec3), countOf(points), 0, 0);
  hull.corners.clear();
  hull.faces.clear();
  for (int i = 0; i < computer.vertices.size(); ++i) {
    hull.corners.push_back(points[static_cast<std::size_t>(computer.original_vertex_index[i])]);
  }
  std::vector<Vec3> polygon;
  for (int i = 0; i < computer.faces.size(); ++i) {
    polygon.clear();
    const btConvexHullComputer::Edge* first = &computer.edges[computer.faces[i]];
    for (const auto* edge = first; polygon.empty() || edge != first; edge = edge->getNextEdgeOfFace()) {
      polygon.push_back(hull.corners[static_cast<std::size_t>(edge->getSourceVertex())]);
    }
    addFace(hull.faces, polygon);
  }
}

// Sums the tetrahedra between one corner and the faces.
void weigh(Hull& hull) {
  const glm::dvec3 apex(hull.corners[0]);
  double volume = 0;
  glm::dvec3 first(0);
  glm::dmat3 second(0);
  for (const Hull::Face& face : hull.faces) {
    for (std::size_t i = 2; i < face.corners.size(); ++i) {
      const glm::dmat3 edges(glm::dvec3(face.corners[0]) - apex, glm::dvec3(face.corners[i - 1]) - apex,
                             glm::dvec3(face.corners[i]) - apex);
      const double piece = glm::determinant(edges) / 6;
      const glm::dvec3 sum = edges[0] + edges[1] + edges[2];
      volume += piece;
      first += sum * (piece / 4);
      second += (edges * glm::transpose(edges) + glm::outerProduct(sum, sum)) * (piece / 20);
    }
  }
  hull.innerRadius = 0;
  if (!(volume > 0)) return;
  const glm::dvec3 center = first / volume;
  const Mat3 spread(second / volume - glm::outerProduct(center, center));
  hull.center = Vec3(apex + center);
  hull.bulk = {static_cast<float>(volume), Mat3(spread[0][0] + spread[1][1] + spread[2][2]) - spread};
  hull.innerRadius = std::numeric_limits<float>::max();
  for (Hull::Face& face : hull.faces) {
    face.offset = glm::dot(face.normal, face.corners[0] - hull.center);
    hull.innerRadius = std::min(hull.innerRadius, face.offset);
  }
}

// Gives a flat, straight or tiny hull some volume.
std::vector<Vec3> thickened(const std::vector<Vec3>& points) {
  Aabb bounds;
  for (const Vec3 point : points) bounds.add(point);
  const float by = std::max(kThinnest, 3e-4f * glm::length(bounds.size()));  // a few cells of Bullet's grid
  std::vector<Vec3> thick;
  for (const Vec3 point : points) {
    for (int i = 0; i < 8; ++i) thick.push_back(point + Vec3(i & 1 ? by : -by, i & 2 ? by : -by, i & 4 ? by : -by));
  }
  return thick;
}

void findCore(Hull& hull) {
  btConvexHullComputer computer;
  hull.margin =
      computer.compute(&hull.corners[0].x, sizeof(Vec3), countOf(hull.corners), coreMargin(hull.innerRadius), 0);
  for (int i = 0; i < computer.vertices.size(); ++i) hull.core.push_back(fromBullet(computer.vertices[i]));
  if (hull.margin > 0 && !hull.core.empty()) return;
  hull.margin = 0;
  hull.core = hull.corners;
}

}  // namespace

Hull::Hull(Shape source, Vec3 scale) : shape(std::move(source)) {
  std::vector<Vec3> points(shape.points().begin(), shape.points().end());
  if (shape.field()) points = shape.field()->mesh().positions;
  for (Vec3& point : points) point *= scale;
  wrap(*this, points);
  weigh(*this);
  if (innerRadius < kThinnest / 2) {
    wrap(*this, thickened(corners));
    weigh(*this);
  }
  innerRadius = std::max(innerRadius, kThinnest);

  for (Vec3& corner : corners) corner -= center;
  for (Face& face : faces) {
    for (Vec3& corner : face.corners) corner -= center;
  }
  findCore(*this);
}

std::shared_ptr<const Hull> HullCache::hull(const Shape& shape, Vec3 scale) {
  // Unused hulls stay for a while, since a collider is forgotten whenever no body is near it.
  if (hulls_.size() >= sweepAt_) {
    std::erase_if(hulls_, [](const auto& entry) { return entry.second.use_count() == 1; });
    sweepAt_ = 2 * hulls_.size() + 256;
  }
  const void* source = shape.field() ? static_cast<const void*>(shape.field()) : shape.points().data();
  std::shared_ptr<const Hull>& hull = hulls_[{reinterpret_cast<std::uintptr_t>(source), scale.x, scale.y, scale.z}];
  if (!hull) hull = std::make_shared<const Hull>(shape, scale);
  return hull;
}

}  // namespace tercet::detail::bullet
