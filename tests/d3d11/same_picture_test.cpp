#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cstdlib>

#include "d3d11/scenes.h"

namespace tercet::test {
namespace {

class SamePicture : public testing::TestWithParam<Scene> {};

// With TERCET_PICTURES set to a folder, the pictures are left there to be looked at.
void keepPicture(const Image& picture, const std::string& name) {
  if (const char* folder = std::getenv("TERCET_PICTURES"))
    EXPECT_TRUE(picture.savePng(std::filesystem::path(folder) / (name + ".png")));
}

TEST_P(SamePicture, OnOpenGlAndDirect3D) {
  const Scene& scene = GetParam();
  const Shots gl = shoot(scene, Backend::OpenGl), d3d = shoot(scene, Backend::Direct3D11);
  keepPicture(gl.with, scene.name + "-gl");
  keepPicture(d3d.with, scene.name + "-d3d11");
  EXPECT_THAT(gl.device, testing::StartsWith("OpenGL"));
  EXPECT_THAT(d3d.device, testing::StartsWith("Direct3D 11"));

  for (const Shots* shots : {&gl, &d3d}) {
    EXPECT_GE(1 - agreement(shots->without, shots->with), scene.share) << "the subject is missing on " << shots->device;
    if (scene.checkCounts) scene.checkCounts(shots->stats);
  }
  EXPECT_GE(agreement(gl.without, d3d.without), 0.99);
  EXPECT_GE(agreement(gl.with, d3d.with), 0.99);
  EXPECT_EQ(d3d.stats.draws, gl.stats.draws);
  fmt::print("{}: {:.2f}% of pixels agree; the subject changes {:.1f}%\n", scene.name,
             100 * agreement(gl.with, d3d.with), 100 * (1 - agreement(d3d.without, d3d.with)));
}

std::string nameOfScene(const testing::TestParamInfo<Scene>& info) { return info.param.name; }

INSTANTIATE_TEST_SUITE_P(BuiltIn, SamePicture, testing::ValuesIn(builtInScenes()), nameOfScene);
INSTANTIATE_TEST_SUITE_P(Effects, SamePicture, testing::ValuesIn(effectScenes()), nameOfScene);

}  // namespace
}  // namespace tercet::test
