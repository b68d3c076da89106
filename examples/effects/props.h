// The meshes and textures of the example, made from formulas so that it needs no files but its effects.
#pragma once

#include <tercet/tercet.h>

#include <algorithm>
#include <cmath>

namespace props {

using namespace tercet;

inline const Vec3 kToSun = glm::normalize(Vec3(-0.7f, 0.45f, 0.5f));

struct Point {
  Vec3 position, normal;
};

// Seen from the front, the first coordinate that `point` takes runs rightwards from 0 to 1, and the second downwards.
template <class Formula>
MeshData sheet(std::uint32_t columns, std::uint32_t rows, const Formula& point) {
  MeshData mesh;
  for (std::uint32_t row = 0; row <= rows; ++row) {
    for (std::uint32_t column = 0; column <= columns; ++column) {
      const Point made = point(Vec2(column, row) / Vec2(columns, rows));
      mesh.positions.push_back(made.position);
      mesh.normals.push_back(made.normal);
      const std::uint32_t top = row * (columns + 1) + column, bottom = top + columns + 1;
      if (row < rows && column < columns)
        mesh.indices.insert(mesh.indices.end(), {top, bottom, bottom + 1, top, bottom + 1, top + 1});
    }
  }
  return mesh;
}

inline MeshData knot() {
  const auto path = [](float turn) {
    const float angle = 2 * kPi * turn, radius = 0.55f + 0.25f * std::cos(3 * angle);
    return Vec3(radius * std::sin(2 * angle), radius * std::cos(2 * angle), 0.3f * std::sin(3 * angle));
  };
  return sheet(160, 20, [&](Vec2 uv) {
    const Vec3 along = glm::normalize(path(uv.x + 0.001f) - path(uv.x - 0.001f));
    const Vec3 side = glm::normalize(glm::cross(along, kForward));
    const Vec3 normal = side * std::cos(2 * kPi * uv.y) + glm::cross(along, side) * std::sin(2 * kPi * uv.y);
    return Point{path(uv.x) + 0.17f * normal, normal};
  });
}

// Rings that are closest together in the middle, where the waves are seen best.
inline MeshData sea() {
  return sheet(96, 96, [](Vec2 uv) {
    const float radius = 14 * uv.y + 400 * std::pow(uv.y, 12.0f), angle = 2 * kPi * uv.x;
    return Point{radius * Vec3(std::sin(angle), 0, std::cos(angle)), kUp};
  });
}

// `paint` gives the values to store, from 0 to 1, for a place from 0 to 1.
template <class Formula>
Image painted(int size, const Formula& paint) {
  Image image{size, size};
  image.pixels.reserve(static_cast<std::size_t>(size) * static_cast<std::size_t>(size));
  for (int i = 0; i < size * size; ++i) {
    const Vec3 color = paint((Vec2(glm::ivec2(i % size, i / size)) + 0.5f) / static_cast<float>(size));
    const glm::u8vec3 bytes(glm::clamp(color, 0.0f, 1.0f) * 255.0f + 0.5f);
    image.pixels.push_back({bytes.r, bytes.g, bytes.b});
  }
  return image;
}

inline Vec3 skyColor(Vec3 way) {
  const Vec3 horizon(0.98f, 0.82f, 0.7f), zenith(0.2f, 0.42f, 0.8f), water(0.04f, 0.28f, 0.38f);
  if (way.y < 0) {
    const Vec2 below = Vec2(way.x, way.z) / (0.15f - way.y);
    const float ripple = 1 + 0.35f * std::sin(7 * below.y + 2 * std::sin(4 * below.x));
    return glm::mix(water * ripple, horizon, std::exp(9 * way.y));
  }
  const Vec2 above = Vec2(way.x, way.z) / (way.y + 0.15f);
  const float billows = std::sin(1.3f * above.x + 1.6f * std::sin(1.1f * above.y)) *
                        std::sin(1.7f * above.y + 1.2f * std::sin(2.3f * above.x));
  const float cloud = glm::smoothstep(0.2f, 1.0f, billows) * glm::smoothstep(0.02f, 0.25f, way.y);
  const Vec3 clear = glm::mix(zenith, horizon, std::exp(-5.5f * way.y));
  const float toSun = std::max(glm::dot(way, kToSun), 0.0f);
  return glm::mix(clear, Vec3(1, 0.95f, 0.92f), 0.7f * cloud) + Vec3(0.7f, 0.5f, 0.25f) * std::pow(toSun, 40.0f);
}

inline Image skyCube() {
  std::array<Image, 6> faces;
  for (std::size_t face = 0; face < faces.size(); ++face) {
    faces[face] = painted(128, [face](Vec2 uv) {
      const float u = 2 * uv.x - 1, v = 2 * uv.y - 1;
      const Vec3 ways[] = {{1, -v, -u}, {-1, -v, u}, {u, 1, v}, {u, -1, -v}, {u, -v, 1}, {-u, -v, -1}};
      return skyColor(glm::normalize(ways[face]));
    });
  }
  return Image::cube(faces);
}

// In bricks: two across and four down, with every other row shifted by half of one.
inline Vec2 brickPlace(Vec2 uv) { return {2 * uv.x + 0.5f * std::floor(4 * uv.y), 4 * uv.y}; }

inline float brickHeight(Vec2 uv) {
  const Vec2 inside = (0.5f - glm::abs(glm::fract(brickPlace(uv)) - 0.5f)) * Vec2(2, 1);
  const float grain = std::sin(14 * kPi * uv.x + 3 * std::sin(10 * kPi * uv.y)) * std::sin(18 * kPi * uv.y);
  return glm::smoothstep(0.03f, 0.2f, std::min(inside.x, inside.y)) * (1 + 0.05f * grain);
}

inline Image brickColors(Vec3 brick) {
  return painted(128, [brick](Vec2 uv) {
    const Vec2 which = glm::floor(glm::mod(brickPlace(uv), Vec2(2, 4)));
    const float tone = 0.9f + 0.12f * std::sin(5 * which.x + 2.3f * which.y);
    return glm::mix(Vec3(0.4f, 0.38f, 0.36f), brick * tone, glm::smoothstep(0.0f, 0.3f, brickHeight(uv)));
  });
}

// Red is rightwards in the picture, and green upwards.
inline Image brickNormals() {
  return painted(128, [](Vec2 uv) {
    const Vec2 right(1 / 128.0f, 0), down(0, 1 / 128.0f);
    const Vec3 normal(brickHeight(uv - right) - brickHeight(uv + right),
                      brickHeight(uv + down) - brickHeight(uv - down), 0.5f);
    return glm::normalize(normal) * 0.5f + 0.5f;
  });
}

}  // namespace props
