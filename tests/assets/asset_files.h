// Small asset files, and a world that shows them.
#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <tercet/tercet.h>

#include <algorithm>

#include "assets/tmesh/tmesh.h"
#include "support/scratch_folder.h"

namespace tercet::test {

// An OBJ object that faces +Z: a square around (x, 0, 0), with an image upright on it.
inline std::string objSquare(std::string_view name, float side, float x = 0) {
  return fmt::format(
      "o {0}\nv {1} -{3} 0\nv {2} -{3} 0\nv {2} {3} 0\nv {1} {3} 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
      "f -4/-4 -3/-3 -2/-2 -1/-1\n",
      name, x - side / 2, x + side / 2, side / 2);
}

inline MeshData squareOf(float side, float x = 0) {
  const float half = side / 2;
  return {.positions = {{x - half, -half, 0}, {x + half, -half, 0}, {x + half, half, 0}, {x - half, half, 0}},
          .uv0 = {{0, 1}, {1, 1}, {1, 0}, {0, 0}},
          .indices = {0, 1, 2, 0, 2, 3}};
}

inline constexpr Pixel kRedPixel{255, 0, 0}, kGreenPixel{0, 255, 0}, kWhitePixel{255, 255, 255},
    kMagentaPixel{255, 0, 255};

// A picture of 32 x 32 pixels, four to a metre, on black.
inline void frameSquares(World& world) {
  world.camera()->setOrthographic(8);
  world.graphics().antialiasing = Antialiasing::Off;
  world.setBackground({0, 0, 0});
}

// How many pixels are bright in the same channels as `color`.
inline std::ptrdiff_t pixelsLike(const Image& picture, Pixel color) {
  const auto bright = [](Pixel pixel) { return std::tuple(pixel.r > 127, pixel.g > 127, pixel.b > 127); };
  return std::ranges::count_if(picture.pixels, [&](Pixel pixel) { return bright(pixel) == bright(color); });
}

inline Ref<WorldObject> spawnUnlit(World& world, const MeshPtr& mesh, const MaterialPtr& material = nullptr) {
  const Ref<WorldObject> object = world.spawn();
  object->setRenderer({mesh, world.effects().unlit(), material});
  return object;
}

// Each save is dated a second after the one before, which no file system's clock can miss.
class SavedFiles : public ScratchFolder {
 public:
  void save(std::string_view name, std::string_view bytes) {
    std::filesystem::last_write_time(write(name, bytes), date_ += std::chrono::seconds(1));
  }
  void save(std::string_view name, Pixel color) { save(name, pngOf(color)); }
  void save(std::string_view name, const detail::ModelData& model) {
    const std::vector<std::byte> bytes = detail::encodeTmesh(model);
    save(name, std::string_view(reinterpret_cast<const char*>(bytes.data()), bytes.size()));
  }

  std::string pngOf(Pixel color) const {
    EXPECT_TRUE((Image{1, 1, {color}}.savePng(*this / "encoded")));
    return contentsOf(*this / "encoded");
  }

 private:
  std::filesystem::file_time_type date_ = std::filesystem::file_time_type::clock::now() - std::chrono::hours(1);
};

}  // namespace tercet::test
