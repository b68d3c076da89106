#include <fmt/core.h>
#include <tercet/core/result.h>

#include "physics/shape_data.h"

namespace tercet {
namespace {

Vec2 shareOf(const HeightField& field, int column, int row) {
  return Vec2(column, row) / Vec2(field.columns - 1, field.rows - 1);
}

std::uint32_t indexOf(const HeightField& field, int column, int row) {
  return static_cast<std::uint32_t>(row * field.columns + column);
}

Vec3 pointOf(const HeightField& field, int column, int row) {
  const Vec2 place = (shareOf(field, column, row) - 0.5f) * field.size;
  return {place.x, field.heights[indexOf(field, column, row)], place.y};
}

// A cell's two triangles, which face up, as steps of column and row.
constexpr std::array<glm::ivec2, 6> kCellCorners{{{0, 0}, {0, 1}, {1, 0}, {1, 0}, {0, 1}, {1, 1}}};

}  // namespace

MeshData HeightField::mesh() const {
  detail::checkField(*this);
  MeshData data;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const Vec3 east =
          pointOf(*this, std::min(column + 1, columns - 1), row) - pointOf(*this, std::max(column - 1, 0), row);
      const Vec3 south =
          pointOf(*this, column, std::min(row + 1, rows - 1)) - pointOf(*this, column, std::max(row - 1, 0));
      data.positions.push_back(pointOf(*this, column, row));
      data.normals.push_back(glm::normalize(glm::cross(south, east)));
      data.uv0.push_back(shareOf(*this, column, row));
      if (row + 1 == rows || column + 1 == columns) continue;
      for (const glm::ivec2 step : kCellCorners) data.indices.push_back(indexOf(*this, column + step.x, row + step.y));
    }
  }
  return data;
}

namespace detail {

void checkField(const HeightField& field) {
  if (field.columns < 2 || field.rows < 2 ||
      field.heights.size() != static_cast<std::size_t>(field.columns) * static_cast<std::size_t>(field.rows)) {
    fail(
        fmt::format("a height field needs at least 2 columns and 2 rows, and a height for each point; this has {} by "
                    "{}, and {} heights",
                    field.columns, field.rows, field.heights.size()));
  }
  if (!(field.size.x > 0 && field.size.y > 0 && std::isfinite(field.size.x + field.size.y)))
    fail("a height field's size must be finite and above 0");
  for (const float height : field.heights) {
    if (!std::isfinite(height)) fail("a height field's heights must be finite");
  }
}

std::uint32_t patchCount(const HeightField& field) {
  return static_cast<std::uint32_t>(field.columns / 2 * (field.rows / 2));
}

std::span<const Triangle> patchTriangles(const HeightField& field, std::uint32_t patch, ShapeData::Patch& room) {
  const int firstColumn = static_cast<int>(patch) % (field.columns / 2) * 2;
  const int firstRow = static_cast<int>(patch) / (field.columns / 2) * 2;
  std::size_t corners = 0;
  for (int row = firstRow; row < std::min(firstRow + 2, field.rows - 1); ++row) {
    for (int column = firstColumn; column < std::min(firstColumn + 2, field.columns - 1); ++column) {
      for (const glm::ivec2 step : kCellCorners) {
        room[corners / 3][corners % 3] = pointOf(field, column + step.x, row + step.y);
        ++corners;
      }
    }
  }
  return std::span(room).first(corners / 3);
}

}  // namespace detail
}  // namespace tercet
