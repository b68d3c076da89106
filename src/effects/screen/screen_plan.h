// What an effect file does when it is run over a picture, as plain steps.
#pragma once

#include <tercet/effects/parameter.h>

#include "effects/fx/effect_file.h"

namespace tercet::detail {

// A texture that the effect draws into, or that is given a picture.
struct ScreenTarget {
  enum class Precision : std::uint8_t { Bytes, Half, Full };

  std::string name{};  // of the texture, or of a sampler that names none
  Vec2 scale{1};       // of the camera's area
  glm::ivec2 size{0};  // in place of that, unless 0
  Precision precision = Precision::Bytes;
  bool mipmaps = false;
};

struct ScreenStep {
  enum class Kind : std::uint8_t {
    Clear,
    Capture,  // the picture so far goes into the target, which has its size and bytes
    Draw,
  };
  static constexpr std::size_t kPicture = ~std::size_t{0};

  Kind kind = Kind::Draw;
  std::size_t target = kPicture;
  std::size_t pass = 0;
  Vec4 color{0, 0, 0, 1};  // to clear with; in a capture, an alpha of 0 is given to what no object covers
  bool halfTexel = false;  // the pass adds half a texel to its coordinates, as Direct3D 9 needed

  bool wantsCoverage() const { return kind == Kind::Capture && color.a == 0; }
};

struct ScreenPlan {
  std::vector<ScreenTarget> targets{};
  std::vector<ScreenStep> beforeScene{};
  std::vector<ScreenStep> afterScene{};  // before the `steps` of any effect
  std::vector<ScreenStep> steps{};
  std::optional<Vec4> background{};  // what its script expects behind the scene, where the camera has its own
  bool drawsObjects = false;         // it has a pass for them too, so it belongs on them as well
};

inline constexpr std::size_t kMaxScreenSteps = 256;

// `technique` is a name from the file. `given` is what the game has set: scripts read colours and counts from it.
Result<ScreenPlan> planScreenEffect(const fx::EffectFile& file, const std::string& technique,
                                    const ParameterValues& given);

// Whether it plainly belongs over the picture: its script draws a buffer, or it only samples a picture in pixel
// shaders.
bool isScreenEffect(const fx::EffectFile& file, const std::string& technique);

}  // namespace tercet::detail
