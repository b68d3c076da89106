// A fixture that draws quads into a small picture through gpu::Device alone.
#pragma once

#include <gmock/gmock.h>

#include <functional>

#include "gpu/device.h"
#include "gpu/test_shaders.h"

namespace tercet::test {

using namespace detail;
using namespace detail::gpu;

inline constexpr int kCanvasSize = 16;
inline constexpr Area kWholeCanvas{0, 0, kCanvasSize, kCanvasSize};
inline constexpr Vec4 kRedInk{1, 0, 0, 1}, kGreenInk{0, 1, 0, 1}, kBlueInk{0, 0, 1, 1}, kBlackInk{0, 0, 0, 1};

// Its texture coordinates run from 0 at the top left to 1.
struct Quad {
  Vec4 color{1};
  Area area = kWholeCanvas;
  float depth = 0.5f, depthRise = 0;  // at the left edge, and how much more at the right
  PipelineState state{};
  ProgramId program{};  // 0 shows `color`
  bool clockwise = false, mirrored = false;
  std::function<void()> before{};  // called just before it is drawn
};

// For a Vec4 from Canvas::at(), within two steps of a byte. Alpha does not count.
MATCHER_P(Shows, color, testing::PrintToString(std::array{color.r, color.g, color.b})) {
  *result_listener << "which is " << arg.r << ", " << arg.g << ", " << arg.b;
  return glm::all(glm::lessThan(glm::abs(Vec3(arg) - Vec3(color)), Vec3(2.01f / 255)));
}

// The picture is not sRGB unless a test asks, so that a byte is a shader's value times 255.
class Canvas : public testing::Test {
 protected:
  static void TearDownTestSuite();
  void SetUp() override;
  void TearDown() override;

  // These last until the test ends.
  ProgramId program(const TestShaders& shaders);
  TextureId texture(const TextureDesc& desc);
  TextureId texture(const Image& image, bool srgb = false, TextureKind kind = TextureKind::Flat);
  template <class T>
  BufferId buffer(BufferUse use, const std::vector<T>& contents) {
    buffers_.push_back(device().createBuffer(use, contents.size() * sizeof(T)));
    device().write(buffers_.back(), 0, std::as_bytes(std::span(contents)));
    return buffers_.back();
  }

  void begin();
  void pass(const PassDesc& desc, const std::vector<Quad>& quads);
  void end();

  // A whole frame of one pass. It returns the middle pixel.
  Vec4 draw(const std::vector<Quad>& quads);

  // The middle pixel of a frame that shows `expression`, with the texture in slot 0 as `t` of the HLSL type given, its
  // sampler as `s`, and `at` as `c.color`.
  Vec4 read(TextureId id, const SamplerState& sampler, Vec4 at, const std::string& type = "Texture2D",
            const std::string& expression = "t.Sample(s, c.color.xy)");

  Vec4 at(int x, int y) const;
  int count(Vec4 color) const;

  static Device& device();

  FrameDesc frame_{.width = kCanvasSize, .height = kCanvasSize, .srgb = false, .background = {0, 0, 0}};
  Image picture_;

 private:
  std::vector<BufferId> buffers_;
  std::vector<TextureId> textures_;
  std::map<std::string, ProgramId> programs_;
};

}  // namespace tercet::test
