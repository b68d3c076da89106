#include "animation/models.h"
#include "effects/effect_studio.h"
#include "support/scratch_folder.h"

namespace tercet::test {
namespace {

class BuiltInEffect : public EffectStudio, public testing::WithParamInterface<std::string> {};
INSTANTIATE_TEST_SUITE_P(Files, BuiltInEffect, testing::Values("lit", "unlit"),
                         [](const auto& info) { return info.param; });

TEST_P(BuiltInEffect, DrawsTheSameFromACopy) {
  world.graphics().gamma = true;
  world.atmosphere().fog.density = 0.05f;
  world.spawn<PointLight>()->setPosition({1, 1, 2});
  const MaterialPtr material =
      world.materials().create({.color = {1, 0.5f, 0.25f}, .colorMap = {imageOf({200, 150, 100})}});
  const Ref<WorldObject> ball = add({world.meshes().sphere(1.5f), nullptr, material}, {-2, 0, 0});
  const Ref<WorldObject> posed = add({world.meshes().createModel(worm())->animated(), nullptr, material}, {2, 0, 0});
  posed->animator().play("Linear", {.speed = 0, .from = 0.5f});
  const auto shootWith = [&](const EffectPtr& effect) {
    ball->setEffect(effect);
    posed->setEffect(effect);
    return shoot().pixels;
  };

  const ScratchFolder folder;
  const std::filesystem::path copy =
      folder.write("mine.fx", contentsOf(fmt::format("{}/{}.fx", TERCET_SHADERS, GetParam())));
  const Result<EffectPtr> loaded = world.effects().tryLoad(copy.string());
  ASSERT_TRUE(loaded) << loaded.error().message();
  const std::vector<Pixel> own = shootWith(GetParam() == "lit" ? world.effects().lit() : world.effects().unlit());
  EXPECT_TRUE(shootWith(loaded.value()) == own);
  EXPECT_LT(count(kBlack), kAllPixels - 400);
}

TEST_P(BuiltInEffect, TakesAColourForEachObjectInOneDraw) {
  const MaterialPtr material = world.materials().create({.specular = 0, .unlit = GetParam() == "unlit"});
  ASSERT_TRUE(add({squareMesh, nullptr, material}, {-3, 0, 0})->setParameter("color", kRed));
  add({squareMesh, nullptr, material});
  shoot();
  EXPECT_TRUE(shows(at(-3, 0), kRed));
  EXPECT_TRUE(shows(at(0, 0), kWhite));
  EXPECT_EQ(engine.draw().draws, 1U);
}

}  // namespace
}  // namespace tercet::test
