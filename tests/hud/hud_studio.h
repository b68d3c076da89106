#pragma once

#include <gmock/gmock.h>
#include <tercet/tercet.h>

#include <array>
#include <cmath>
#include <ostream>

namespace tercet::test {

inline constexpr Color kRed{1, 0, 0}, kGreen{0, 1, 0}, kBlue{0, 0, 1}, kBlack{0, 0, 0}, kWhite{}, kClear{0, 0, 0, 0};

// The pixels of one colour: their bounds, with `right` and `bottom` just outside, and their number.
struct Patch {
  int left = 0, top = 0, right = 0, bottom = 0, count = 0;

  int width() const { return right - left; }
  int height() const { return bottom - top; }
  bool operator==(const Patch&) const = default;
};

inline Patch solid(int left, int top, int width, int height) {
  return {left, top, left + width, top + height, width * height};
}

inline std::ostream& operator<<(std::ostream& stream, const Patch& patch) {
  return stream << patch.count << " pixels from (" << patch.left << ", " << patch.top << ") to (" << patch.right << ", "
                << patch.bottom << ')';
}

// Each of the colour's channels is 0 or 1, and a pixel counts if it is nearer to that.
inline Patch patchIn(const Image& picture, Color color) {
  Patch patch{picture.width, picture.height};
  const bool red = color.r > 0, green = color.g > 0, blue = color.b > 0;
  const Pixel* pixel = picture.pixels.data();
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x, ++pixel) {
      if ((pixel->r > 127) != red || (pixel->g > 127) != green || (pixel->b > 127) != blue) continue;
      patch = {std::min(patch.left, x), std::min(patch.top, y), std::max(patch.right, x + 1), y + 1, patch.count + 1};
    }
  }
  return patch.count > 0 ? patch : Patch{};
}

// A black picture of 320 x 180 pixels, so a pixel is 4 units. The camera shows 10 pixels to the metre.
class HudStudio {
 public:
  explicit HudStudio(const std::filesystem::path& assets = {}, int width = 320, int height = 180)
      : engine(Engine::create(settingsOf(assets, width, height)).value()) {
    world.camera()->setOrthographic(18);
    world.graphics().antialiasing = Antialiasing::Off;
    world.setBackground(kBlack);
  }

  const Image& shoot(float ticksSince = 0) {
    engine.tick();
    stats = engine.draw(ticksSince);
    return picture = engine.capture();
  }

  Patch patchOf(Color color) const { return patchIn(picture, color); }
  Patch shootPatch(Color color, float ticksSince = 0) {
    shoot(ticksSince);
    return patchOf(color);
  }

  Engine engine;
  World& world = engine.world();
  Hud& hud = world.hud();
  Image picture;
  FrameStats stats;

 private:
  static Settings settingsOf(const std::filesystem::path& assets, int width, int height) {
    Settings settings{.width = width, .height = height, .headless = true};
    settings.assetRoot = assets;
    return settings;
  }
};

class HudTest : public testing::Test, public HudStudio {};

}  // namespace tercet::test
