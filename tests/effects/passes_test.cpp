#include "effects/effect_studio.h"

namespace tercet::test {
namespace {

constexpr std::string_view kByTurn = "float4(turn == float3(0, 1, 2), 0.5)";  // red, green and then blue

class Passes : public EffectStudio {
 protected:
  EffectPtr passes(std::initializer_list<std::string_view> states, std::string_view color = kByTurn) {
    return effectOf(flatEffect("", color, states));
  }
};

TEST_F(Passes, AreDrawnInOrderAndEachIsInstanced) {
  const EffectPtr effect = passes({"", "AlphaBlendEnable = true; SrcBlend = SrcAlpha; DestBlend = InvSrcAlpha;",
                                   "AlphaBlendEnable = false; ColorWriteEnable = Blue;"});
  for (const float x : {-3.0f, 0.0f, 3.0f}) add({squareMesh, effect}, {x, 0, 0});
  for (const ClusterOrder order : {ClusterOrder::EffectFirst, ClusterOrder::MaterialFirst, ClusterOrder::FrontToBack}) {
    world.graphics().clusterOrder = order;
    shoot();
    EXPECT_TRUE(shows(at(3, 0), {0.5f, 0.5f, 1}));
    EXPECT_EQ(engine.draw().draws, 3U);
  }
}

TEST_F(Passes, KeepTheirOrderAfterOneThatBlendsOrIgnoresDepth) {
  EXPECT_TRUE(
      shows(drawn(passes({"AlphaBlendEnable = true; SrcBlend = One; DestBlend = One;", "AlphaBlendEnable = false;"})),
            kGreen));
  EXPECT_TRUE(shows(drawn(passes({"ZEnable = false;", "ZEnable = true;"})), kGreen));
}

TEST_F(Passes, ClusterByEffect) {
  const EffectPtr effects[] = {passes({""}), passes({""}, "0.5")};
  const auto stateChanges = [&](int objects) {
    for (int i = 0; i < objects; ++i) add({squareMesh, effects[i % 2]});
    shoot();
    EXPECT_EQ(engine.draw().draws, 2U);
    return engine.draw().stateChanges;
  };
  const std::size_t forTwo = stateChanges(2);
  EXPECT_EQ(stateChanges(200), forTwo);
}

TEST_F(Passes, ShareDepthWithTheEnginesOwn) {
  world.camera()->setPerspective(1, 0.1f, 100);
  card(kBlue);
  const Ref<WorldObject> object = add({squareMesh, passes({""})}, {0, 0, 0.1f});
  EXPECT_TRUE(shows(shoot().at(32, 32), kRed));
  object->setPosition({0, 0, -0.1f});
  EXPECT_TRUE(shows(shoot().at(32, 32), kBlue));
  object->setEffect(passes({"ZFunc = Greater; ZWriteEnable = false;"}));
  EXPECT_TRUE(shows(shoot().at(32, 32), kRed));
}

TEST_F(Passes, CullAsDirect3dNamesIt) {
  const auto sides = [&](std::string_view states) {
    const EffectPtr effect = passes({states});
    const Ref<WorldObject> objects[] = {add({squareMesh, effect}, {-3, 0, 0}), add({squareMesh, effect}),
                                        add({squareMesh, effect}, {3, 0, 0})};
    objects[1]->setScale({-1, 1, 1});
    objects[2]->setRotation(axisAngle(kUp, kPi));
    shoot();
    for (const Ref<WorldObject>& object : objects) object->destroy();
    return fmt::format("{}{}{}", at(-3, 0).r ? "front " : "", at(0, 0).r ? "mirrored " : "", at(3, 0).r ? "back" : "");
  };
  EXPECT_EQ(sides(""), "front mirrored ");
  EXPECT_EQ(sides("CullMode = CCW;"), "front mirrored ");
  EXPECT_EQ(sides("CullMode = CW;"), "back");
  EXPECT_EQ(sides("CullMode = None;"), "front mirrored back");
}

TEST_F(Passes, TestAlphaAndTheStencil) {
  drawn(passes({"AlphaTestEnable = true; AlphaFunc = Greater; AlphaRef = 191;"}, "float4(1, 0, 0, uv.x)"));
  EXPECT_EQ(count(kRed), kCardPixels / 4);
  drawn(passes({"AlphaTestEnable = true; AlphaFunc = Less; AlphaRef = 128; StencilEnable = true; StencilRef = 1;"
                "StencilPass = Replace;",
                "AlphaTestEnable = false; StencilEnable = true; StencilRef = 1; StencilFunc = NotEqual;"},
               "float4(1 - turn, turn, 0, uv.x)"));
  EXPECT_EQ(count(kRed), kCardPixels / 2);
  EXPECT_EQ(count(kGreen), kCardPixels / 2);
}

TEST_F(Passes, LeaveToTheMaterialWhatTheyDoNotSet) {
  const Material glass{.alphaMode = AlphaMode::Blend};
  EXPECT_TRUE(shows(drawn(passes({""}), glass), {0.5f, 0, 0}));
  EXPECT_TRUE(shows(drawn(passes({"AlphaBlendEnable = false;"}), glass), kRed));
}

TEST_F(Passes, CastOneShadowWithTheirAlphaTest) {
  add({squareMesh, nullptr, world.materials().create({.specular = 0})})->setScale(5);
  world.setSun(kForward, kBlack);
  const Ref<DirectionalLight> sun = world.spawn<DirectionalLight>();
  sun->setRotation(lookRotation({1, 0, -1}));
  sun->setShadows(true);
  add({squareMesh,
       passes({"AlphaTestEnable = true; AlphaFunc = Greater; AlphaRef = 128;", ""}, "float4(1, 0, 0, uv.y)")},
      {-1.5f, 0, 3});
  shoot();
  EXPECT_TRUE(shows(at(1.5f, -0.5f), kBlack));
  EXPECT_GT(at(1.5f, 0.5f).g, 100);
}

TEST_F(Passes, OneWithOnlyAPixelShaderGetsAVertexShader) {
  add({squareMesh, effectOf(R"(
    float4 paint(float2 uv : TEXCOORD0, float4 color : COLOR0) : COLOR { return float4(uv, 0, 1) * color; }
    technique T { pass { PixelShader = compile ps_2_0 paint(); } })")},
      {2, 0, 0});
  shoot();
  EXPECT_TRUE(shows(at(2.5f, 0.5f), {12.5f / 16, 4.5f / 16, 0}));
}

TEST_F(Passes, ThatDrawIntoATextureAreLeftOutOnObjects) {
  const EffectPtr effect = effectOf(flatEffect("", "1") + R"(
    technique Shadowed {
      pass <string Script = "RenderColorTarget0=map; Draw=Geometry;";> { PixelShader = compile ps_2_0 paint(0); }
      pass <string Script = "RenderColorTarget0=; Draw=Geometry;";> { PixelShader = compile ps_2_0 paint(1); }
    })",
                                    {.technique = "Shadowed"});
  add({squareMesh, effect});
  shoot();
  EXPECT_EQ(engine.draw().draws, 1U);
}

TEST_F(Passes, GiveAGeometryShaderWhatItTakesOrAreLeftOut) {
  const auto dotsAt = [&](std::string_view input) {
    return effectOf(fmt::format(R"(
      float4x4 gWVP;
      struct Corner {{ float4 position : SV_Position; }};
      float4 pass_on(float4 p : POSITION) : SV_Position {{ return p; }}
      [maxvertexcount(4)] void dot_at({}, inout TriangleStream<Corner> stream) {{
        for (int i = 0; i < 4; ++i) {{
          Corner corner = {{mul(given[0].position + float4(i % 2 - 0.5, i / 2 - 0.5, 0, 0), gWVP)}};
          stream.Append(corner);
        }}
      }}
      float4 paint() : SV_Target {{ return 1; }}
      technique10 T {{ pass {{
        SetVertexShader(CompileShader(vs_4_0, pass_on()));
        SetGeometryShader(CompileShader(gs_4_0, dot_at()));
        SetPixelShader(CompileShader(ps_4_0, paint()));
      }} }})",
                                input));
  };
  drawn(dotsAt("point Corner given[1]"));
  EXPECT_EQ(count(kWhite), 4 * 64);
  drawn(dotsAt("triangle Corner given[3]"));
  EXPECT_EQ(count(kWhite), 64) << "both triangles begin at one corner";
  testing::internal::CaptureStderr();
  drawn(dotsAt("line Corner given[2]"));
  EXPECT_THAT(testing::internal::GetCapturedStderr(), testing::HasSubstr("a pass is left out"));
  EXPECT_EQ(count(kWhite), 0);
}

TEST_F(Passes, ComeFromTheChosenTechnique) {
  const EffectPtr first = effectOf(flatEffect("", kByTurn) + R"(
    technique Second { pass { VertexShader = compile vs_2_0 place(); PixelShader = compile ps_2_0 paint(2); } })");
  EXPECT_THAT(std::vector(first->techniques().begin(), first->techniques().end()),
              testing::ElementsAre("Flat", "Second"));
  const EffectPtr second = world.effects().withTechnique(first, "second").value();
  EXPECT_EQ(second->technique(), "Second");
  EXPECT_EQ(second, world.effects().withTechnique(first, "Second").value());
  EXPECT_TRUE(shows(drawn(first), kRed));
  EXPECT_TRUE(shows(drawn(second), kBlue));
  EXPECT_EQ(world.effects().withTechnique(first, "Third").error().message(),
            R"(test.fx: has no technique "Third". Its techniques: Flat, Second)");
}

using PlainHlsl = EffectStudio;

TEST_F(PlainHlsl, WorksInLinearLightWhateverItsCommentsSay) {
  world.graphics().gamma = true;
  const std::string text = R"(float4x4 placing : WorldViewProjection;
    float4 vertexMain(float3 position : POSITION) : SV_Position { return mul(float4(position, 1), placing); }
    float4 pixelMain() : SV_Target { return float4(0.5, 0.5, 0.5, 1); })";
  EXPECT_NEAR(drawn(effectOf(text)).r, 188, 1);
  EXPECT_NEAR(drawn(effectOf("// A simple technique.\n" + text)).r, 188, 1);
}

}  // namespace
}  // namespace tercet::test
