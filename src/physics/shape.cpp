#include <fmt/core.h>
#include <tercet/core/result.h>

#include <algorithm>

#include "physics/hull_corners.h"
#include "physics/shape_data.h"

namespace tercet {

using detail::ShapeData;

namespace {

void checkMeasurement(float metres, const char* what) {
  if (!(metres >= 0 && std::isfinite(metres))) fail(fmt::format("{} cannot be {}", what, metres));
}

void checkPoints(std::span<const Vec3> points) {
  for (const Vec3 point : points) {
    if (!std::isfinite(point.x + point.y + point.z)) fail("a shape's points must be finite");
  }
}

// All of a mesh's points, and its triangles among them.
ShapeData arraysOf(const MeshPtr& mesh) {
  ShapeData data{.mesh = mesh};
  for (const MeshData& part : mesh->parts()) {
    const auto first = static_cast<std::uint32_t>(data.points.size());
    data.points.insert(data.points.end(), part.positions.begin(), part.positions.end());
    for (std::uint32_t i = 0; i < part.triangleCount() * 3; ++i)
      data.indices.push_back(first + (part.indices.empty() ? i : part.indices[i]));
  }
  return data;
}

Shape hullOf(ShapeData data) {
  checkPoints(data.points);
  if (data.points.empty()) return {};
  data.points = detail::hullCorners(data.points);
  data.indices = {};
  for (const Vec3 point : data.points) data.bounds.add(point);
  return ShapeData::make(Shape::Kind::ConvexHull, std::move(data));
}

Shape surfaceOf(Shape::Kind kind, ShapeData data, std::uint32_t patchCount) {
  if (patchCount == 0) return {};
  std::vector<detail::BoxTree::Item> patches(patchCount);
  ShapeData::Patch room;
  for (std::uint32_t patch = 0; patch < patchCount; ++patch) {
    patches[patch].id = patch;
    for (const detail::Triangle& triangle : data.triangles(patch, room)) {
      for (const Vec3 corner : triangle) patches[patch].box.add(corner);
    }
    data.bounds.add(patches[patch].box);
  }
  data.patches.build(std::move(patches));
  return ShapeData::make(kind, std::move(data));
}

Shape trianglesOf(ShapeData data) {
  checkPoints(data.points);
  if (data.indices.size() % 3 != 0 ||
      std::ranges::any_of(data.indices, [&](std::uint32_t index) { return index >= data.points.size(); })) {
    fail("a triangle mesh needs three indices for each triangle, each below the number of its points");
  }
  const auto count = static_cast<std::uint32_t>(data.indices.size() / 3);
  return surfaceOf(Shape::Kind::TriangleMesh, std::move(data), count);
}

// The sphere or upright capsule, about the middle of the mesh, that holds all its points.
Shape roundShapeOf(const MeshPtr& mesh, Shape::Kind kind) {
  const Vec3 center = mesh->bounds().center(), across = kind == Shape::Kind::Sphere ? Vec3(1) : Vec3(1, 0, 1);
  const std::vector<Vec3> points = arraysOf(mesh).points;
  float radius = 0, straight = 0;
  for (const Vec3 point : points) radius = std::max(radius, glm::length((point - center) * across));
  if (kind == Shape::Kind::Sphere) return Shape::sphere(radius).centeredAt(center);
  for (const Vec3 point : points) {
    const float out = glm::length((point - center) * across);
    straight = std::max(straight, std::abs(point.y - center.y) - std::sqrt(radius * radius - out * out));
  }
  return Shape::capsule(radius, 2 * (straight + radius)).centeredAt(center);
}

}  // namespace

Shape::Shape(Kind kind, Vec3 halfSize) : halfSize_(halfSize), kind_(kind) {}

Shape Shape::box(Vec3 size) {
  for (int axis = 0; axis < 3; ++axis) checkMeasurement(size[axis], "a box's size");
  return {Kind::Box, size * 0.5f};
}

Shape Shape::sphere(float radius) {
  checkMeasurement(radius, "a sphere's radius");
  return {Kind::Sphere, Vec3(radius)};
}

Shape Shape::capsule(float radius, float height) {
  checkMeasurement(radius, "a capsule's radius");
  checkMeasurement(height, "a capsule's height");
  return {Kind::Capsule, {radius, std::max(height * 0.5f, radius), radius}};
}

Shape Shape::convexHull(std::span<const Vec3> points) { return hullOf({.points = {points.begin(), points.end()}}); }

Shape Shape::triangleMesh(std::span<const Vec3> points, std::span<const std::uint32_t> indices) {
  return trianglesOf({.points = {points.begin(), points.end()}, .indices = {indices.begin(), indices.end()}});
}

Shape Shape::heightField(HeightField field) {
  detail::checkField(field);
  const std::uint32_t patches = detail::patchCount(field);
  return surfaceOf(Kind::HeightField, {.field = std::move(field)}, patches);
}

Shape Shape::fromMesh(const MeshPtr& mesh, Kind kind) {
  if (kind == Kind::HeightField) fail("a height field cannot be made from a mesh; use Kind::TriangleMesh");
  if (!mesh || mesh->bounds().empty() || kind == Kind::None) return {};
  if (kind == Kind::Box) return box(mesh->bounds().size()).centeredAt(mesh->bounds().center());
  if (kind == Kind::ConvexHull) return hullOf(arraysOf(mesh));
  return kind == Kind::TriangleMesh ? trianglesOf(arraysOf(mesh)) : roundShapeOf(mesh, kind);
}

Shape Shape::centeredAt(Vec3 center) const {
  checkPoints({&center, 1});
  Shape moved = *this;
  if (moved) moved.center_ = center;
  return moved;
}

Aabb Shape::bounds() const {
  if (data_) return {data_->bounds.min + center_, data_->bounds.max + center_};
  return *this ? Aabb::around(center_, halfSize_) : Aabb{};
}

std::span<const Vec3> Shape::points() const { return data_ ? data_->points : std::span<const Vec3>(); }
std::span<const std::uint32_t> Shape::indices() const {
  return data_ ? data_->indices : std::span<const std::uint32_t>();
}
const HeightField* Shape::field() const { return kind_ == Kind::HeightField ? &data_->field : nullptr; }
MeshPtr Shape::mesh() const { return data_ ? data_->mesh : nullptr; }

namespace detail {

Shape ShapeData::make(Shape::Kind kind, ShapeData data) {
  Shape shape(kind, data.bounds.size() * 0.5f);
  shape.data_ = std::make_shared<const ShapeData>(std::move(data));
  return shape;
}

std::span<const Triangle> ShapeData::triangles(std::uint32_t patch, Patch& room) const {
  if (indices.empty()) return patchTriangles(field, patch, room);
  for (std::uint32_t corner = 0; corner < 3; ++corner) room[0][corner] = points[indices[3 * patch + corner]];
  return std::span(room).first(1);
}

}  // namespace detail
}  // namespace tercet
