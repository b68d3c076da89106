#include "effects/effect_studio.h"

namespace tercet::test {
namespace {

using testing::HasSubstr;
using Parameters = EffectStudio;

constexpr std::string_view kEveryType = R"(
  float f = 1; float3 v; int i; bool b; float4x3 m; float2 list[3] = {{0, 0}, {0, 0}, {0, 0.125}};
  struct S { float a; float3 c; }; S s; sampler2D picture;)";
constexpr std::string_view kEveryValue =
    "float4(f + v.z + i / 8.0, (b ? 0.25 : 0) + mul(float4(0, 0, 0, 1), m).y, list[1].x + list[2].y + s.c.g, 1)";

ParameterValues everyValue() {
  Mat4 lift(1);
  lift[3].y = 0.5f;
  return {{"f", 0.125f},
          {"v", Vec3(0, 0, 0.25f)},
          {"i", -1},
          {"b", true},
          {"m", lift},
          {"list", std::vector<Vec2>{{0, 0}, {0.25f, 0}}},
          {"s.c", Color{0, 0.125f, 0}}};
}

TEST_F(Parameters, OfEveryTypeComeFromTheMaterialOrTheObject) {
  const EffectPtr effect = effectOf(flatEffect(kEveryType, kEveryValue));
  add({squareMesh, nullptr, world.materials().create({.effect = effect, .parameters = everyValue()})}, {-3, 0, 0});
  const Ref<WorldObject> own = add({squareMesh, effect});
  for (const auto& [name, value] : everyValue()) EXPECT_EQ(failureOf(own->setParameter(name, value)), "accepted");
  add({squareMesh, effect}, {3, 0, 0});
  shoot();
  EXPECT_TRUE(shows(at(-3, 0), {0.25f, 0.75f, 0.5f}));
  EXPECT_TRUE(shows(at(0, 0), {0.25f, 0.75f, 0.5f}));
  EXPECT_TRUE(shows(at(3, 0), {1, 0, 0.125f}));
  EXPECT_EQ(own->parameters(), everyValue());
}

TEST_F(Parameters, AreCheckedForNameAndType) {
  const EffectPtr effect = effectOf(flatEffect(kEveryType, kEveryValue));
  Material material{.effect = effect};
  EXPECT_EQ(failureOf(material.set("v", 1.0f)), R"(test.fx: "v" is of type float3, and was given float)");
  EXPECT_THAT(failureOf(material.set("F", 1.0f)), HasSubstr(R"(has no parameter "F". Its parameters: f, v, i)"));
  EXPECT_THAT(failureOf(material.set("i", 0.5f)), HasSubstr("of type int"));
  EXPECT_THAT(failureOf(material.set("b", 1)), HasSubstr("of type bool"));
  EXPECT_THAT(failureOf(material.set("m", Mat3(1))), HasSubstr("float4x3, and was given float3x3"));
  EXPECT_THAT(failureOf(material.set("list", std::vector<Vec2>(4, Vec2(0)))), HasSubstr("was given float2[4]"));
  EXPECT_THAT(failureOf(material.set("picture", Vec4(0))), HasSubstr("of type texture"));
  EXPECT_TRUE(material.parameters.empty());
  EXPECT_TRUE(material.set("f", 1));

  const Ref<WorldObject> object = add({squareMesh, effect});
  EXPECT_THAT(failureOf(object->setParameter("f", kRed)), HasSubstr("was given a colour"));
  EXPECT_THAT(failureOf(object->setParameter("picture", imageOf({}))), HasSubstr("set it on a material"));
  EXPECT_THAT(failureOf(object->setParameter("i", 1 << 25)), HasSubstr("at most 16777216"));
  EXPECT_TRUE(object->parameters().empty());

  testing::internal::CaptureStderr();
  EXPECT_TRUE(shows(drawn(effect, {.parameters = {{"f", Vec2(0)}}}), {1, 0, 0.125f}));
  EXPECT_THAT(testing::internal::GetCapturedStderr(), HasSubstr("was given float2; the material's value is ignored"));
}

TEST_F(Parameters, WinOverSemantics) {
  const EffectPtr effect = effectOf(flatEffect("float t : TIME; float4 d : DIFFUSE;", "float4(t, d.gb, 1)"));
  EXPECT_TRUE(shows(drawn(effect, {.parameters = {{"time", 0.5f}, {"d", kGreen}}}), {0.5f, 1, 0}));
  ASSERT_TRUE(add({squareMesh, effect})->setParameter("TIME", 0.75f));
  shoot();
  EXPECT_TRUE(shows(at(0, 0), {0.75f, 1, 1}));
}

TEST_F(Parameters, ATextureFollowsItsUpdates) {
  const ImagePtr image = imageOf({255, 0, 0});
  add({squareMesh, effectOf(flatEffect("sampler2D picture;", "tex2D(picture, uv)")),
       world.materials().create({.parameters = {{"picture", image}}})});
  shoot();
  EXPECT_TRUE(shows(at(0, 0), kRed));
  world.materials().updateImage(image, {1, 1, {{0, 255, 0}}});
  shoot();
  EXPECT_TRUE(shows(at(0, 0), kGreen));
}

TEST_F(Parameters, AnObjectsColourIsEncodedLikeAMaterials) {
  world.graphics().gamma = true;
  const EffectPtr effect = effectOf(flatEffect("float3 tint; float raw;", "float4(tint.rg, raw, 1)"));
  const Ref<WorldObject> object = add({squareMesh, effect});
  ASSERT_TRUE(object->setParameter("tint", Color::srgb(0x339900)) && object->setParameter("raw", 0.4f));
  shoot();
  EXPECT_TRUE(shows(at(0, 0), {0.2f, 0.6f, 0.4f}));
}

// Objects at rest and in motion set and reset values, die and are born, while the renderer skips ticks.
TEST_F(Parameters, OfObjectsAlwaysShowInOneDraw) {
  const EffectPtr effect =
      effectOf(flatEffect("float red = 1; float2 rest <bool PerObject = true;>;", "float4(red, rest, 1)"));
  struct Cell {
    Ref<WorldObject> object{};
    Color color = kRed;
  };
  std::array<Cell, 16> cells;
  const auto placeOf = [](std::size_t i) { return Vec3(Vec2(glm::uvec2(i % 4, i / 4)) * 2.0f - 3.0f, 0); };
  const auto spawn = [&](std::size_t i) { cells[i] = {add({squareMesh, effect}, placeOf(i))}; };
  for (std::size_t i = 0; i < cells.size(); ++i) spawn(i);
  Random random(5);
  for (int step = 0; step < 400; ++step) {
    const auto i = static_cast<std::size_t>(random.unit() * 16) % 16;
    auto& [object, color] = cells[i];
    switch (static_cast<int>(random.unit() * 7)) {
      case 0:
      case 1: ASSERT_TRUE(object->setParameter("red", color.r = random.unit())); break;
      case 2: ASSERT_TRUE(object->setParameter("rest", Vec2(color.g = random.unit(), color.b = 0.5f))); break;
      case 3:
        object->resetParameter("red");
        color.r = 1;
        break;
      case 4:
        object->destroy();
        spawn(i);
        break;
      case 5: object->setVelocity(random.chance(0.5f) ? Vec3(0, 0, 0.01f) : Vec3(0)); break;
      default: engine.tick();
    }
    if (step % 10 != 9) continue;
    shoot();
    for (std::size_t n = 0; n < cells.size(); ++n)
      ASSERT_TRUE(shows(at(placeOf(n).x, placeOf(n).y), cells[n].color)) << "object " << n << " at step " << step;
    ASSERT_EQ(engine.draw().draws, 1U);
  }
}

TEST_F(Parameters, CostNothingWhileTheyStayTheSame) {
  const EffectPtr effect = effectOf(flatEffect("float red;", "red"));
  const Ref<WorldObject> object = add({squareMesh, effect});
  shoot();
  shoot();
  const std::size_t plainBytes = engine.draw().bytesSent;
  ASSERT_TRUE(object->setParameter("red", 1));
  shoot();
  ASSERT_TRUE(object->setParameter("red", 1));
  shoot();
  EXPECT_EQ(world.tickStats().objectRecords, 0U);
  EXPECT_EQ(engine.draw().bytesSent, plainBytes);
}

TEST_F(Parameters, OutlastAChangeOfEffect) {
  const Ref<WorldObject> object = add({squareMesh, effectOf(flatEffect("float level;", "float4(level, 0, 0, 1)"))});
  ASSERT_TRUE(object->setParameter("level", 0.5f));
  shoot();
  object->setEffect(effectOf(flatEffect("float level;", "float4(0, level, 0, 1)")));
  shoot();
  EXPECT_TRUE(shows(at(0, 0), {0, 0.5f, 0}));
  object->setEffect(world.effects().unlit());
  shoot();
  EXPECT_EQ(count(kWhite), kCardPixels);
}

}  // namespace
}  // namespace tercet::test
