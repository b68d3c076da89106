#include "effects/effect_studio.h"

namespace tercet::test {
namespace {

using Semantics = EffectStudio;

TEST_F(Semantics, GiveTheCameraAndTheViewport) {
  world.camera()->setPosition({0.25f, 0.5f, 6});
  EXPECT_TRUE(shows(drawn("float3 eye : CameraPosition;", "float4(eye / float3(1, 1, 8), 1)"), {0.25f, 0.5f, 0.75f}));
  world.camera()->setViewport({.position = {0, 0.25f}, .size = {1, 0.5f}});
  EXPECT_TRUE(shows(drawn("float2 size : VIEWPORTPIXELSIZE;", "float4(size / 128, 0, 1)"), {0.5f, 0.25f, 0}));
  EXPECT_TRUE(shows(
      drawn(R"(float2 pixels[2] = {{0, 0}, {16, 16}}; float2 texels[2] <string ConvertPixelsToTexels = "pixels";>;)",
            "float4(texels[1], 0, 1)"),
      {0.25f, 0.5f, 0}));
}

TEST_F(Semantics, GiveTheTimeThatIsDrawn) {
  add({squareMesh, effectOf(flatEffect("float now : TIME; float since : ElapsedTime;", "float4(now, since, 0, 1)"))});
  engine.tick(14);
  shoot();
  EXPECT_TRUE(shows(at(0, 0), {0.25f, 0, 0}));
  engine.tick(28);
  shoot(1);
  EXPECT_TRUE(shows(at(0, 0), {0.75f, 0.5f, 0}));
}

TEST_F(Semantics, GiveTheMaterialsColoursAndMaps) {
  EXPECT_TRUE(shows(drawn("float4 d : DIFFUSE; float3 e : Emissive; float a : OPACITY;", "float4(d.r, e.g, a, 1)",
                          {.color = {0.25f, 0, 0, 0.75f}, .emissive = {0, 0.5f, 0}}),
                    {0.25f, 0.5f, 0.75f}));
  EXPECT_TRUE(shows(drawn("texture t : DIFFUSE; sampler s = sampler_state { Texture = <t>; };"
                          "Texture2D gNormalMap; SamplerState linearly;",
                          "float4(tex2D(s, uv).r, gNormalMap.Sample(linearly, uv).gb, 1)",
                          {.colorMap = {imageOf({51, 0, 0})}, .normalMap = {imageOf({0, 102, 153})}}),
                    {0.2f, 0.4f, 0.6f}));
}

TEST_F(Semantics, AnObjectWithNoMaterialKeepsTheFilesColour) {
  add({squareMesh, effectOf(flatEffect("float4 d : DIFFUSE = {0, 1, 0, 1};", "d"))});
  shoot();
  EXPECT_TRUE(shows(at(0, 0), kGreen));
}

TEST_F(Semantics, GiveTheSun) {
  world.setSun({0, -0.6f, -0.8f}, {0.25f, 0.5f, 0.75f});
  EXPECT_TRUE(shows(drawn("float3 d : LightDirection;", "float4(-d, 1)"), {0, 0.6f, 0.8f}));
  EXPECT_TRUE(shows(drawn("float3 lightDir;", "float4(-lightDir, 1)"), {0, 0.6f, 0.8f}));
  EXPECT_TRUE(shows(drawn("float3 lightDir;", "float4(lightDir, 1)"), {0, 0.6f, 0.8f})) << "it is never turned round";
  EXPECT_TRUE(shows(drawn(R"(float3 d : DIRECTION <string Object = "DirectionalLight0"; string Space = "View";>;)",
                          "float4(0, -d.y, d.z, 1)"),
                    {0, 0.6f, 0.8f}));
  EXPECT_TRUE(shows(drawn("struct L { float4 Diffuse; float3 Direction; }; L gDirLights[3];",
                          "gDirLights[0].Diffuse + gDirLights[1].Diffuse"),
                    {0.25f, 0.5f, 0.75f}));
  EXPECT_TRUE(shows(drawn("float3 p : LIGHTPOSITION;", "float4(normalize(p), 1)"), {0, 0.6f, 0.8f}));
}

TEST_F(Semantics, GivePointLightsOrElseTheFilesOwn) {
  const EffectPtr effect = effectOf(flatEffect(R"(
    float3 p : POSITION <string Object = "PointLight0"; string Space = "World";> = {1, 0, 0};
    float3 c : COLOR <string Object = "PointLight0";> = {1, 1, 1};)",
                                               "float4(p.xy, c.b, 1)"));
  EXPECT_TRUE(shows(drawn(effect), {1, 0, 1}));
  const Ref<PointLight> lamp = world.spawn<PointLight>();
  lamp->setPosition({0.25f, 0.5f, 1});
  lamp->setColor({1, 1, 0.75f});
  lamp->setIntensity(1);
  EXPECT_TRUE(shows(drawn(effect), {0.25f, 0.5f, 0.75f}));
}

TEST_F(Semantics, ColoursAreInGammaSpaceUnlessThePassAsks) {
  const Color grey = Color::srgb(0x808080);
  const Material material{.color = grey, .colorMap = {imageOf({128, 128, 128})}};
  const EffectPtr plain =
      effectOf(flatEffect("float4 d : DIFFUSE; sampler2D diffuseMap;", "float4(d.r, tex2D(diffuseMap, uv).g, 0.5, 1)"));
  const Ref<WorldObject> held = add({squareMesh, plain, world.materials().create(material)});
  shoot();
  EXPECT_TRUE(shows(at(0, 0), {grey.r, 0.5f, 0.5f}));
  world.graphics().gamma = true;
  shoot();
  EXPECT_TRUE(shows(at(0, 0), {0.5f, 0.5f, 0.5f}));
  held->destroy();

  const EffectPtr linear = effectOf(flatEffect(
      "float4 d : DIFFUSE; texture t : DIFFUSE; sampler s = sampler_state { Texture = <t>; SRGBTexture = true; };",
      "float4(d.r, tex2D(s, uv).g, 0.5, 1)", {"SRGBWriteEnable = true;"}));
  EXPECT_TRUE(shows(drawn(linear, material), {0.5f, 0.5f, 0.735f}));
}

TEST_F(Semantics, VertexColoursAreInGammaSpaceToo) {
  world.graphics().gamma = true;
  MeshData painted = square();
  painted.colors.assign(4, Color::srgb(0x3366cc));
  add({world.meshes().create(painted), effectOf(R"(
    float4 paint(float4 color : COLOR) : COLOR { return color; }
    technique T { pass { PixelShader = compile ps_2_0 paint(); } })")});
  shoot();
  EXPECT_TRUE(shows(at(0, 0), {0.2f, 0.4f, 0.8f}));
}

TEST_F(Semantics, TexturesThatNothingSetsHaveStandIns) {
  EXPECT_TRUE(shows(drawn("sampler2D dirt;", "tex2D(dirt, uv)"), kWhite));
  EXPECT_TRUE(shows(drawn("sampler2D bumpMap;", "tex2D(bumpMap, uv)"), {0.5f, 0.5f, 1}));
  EXPECT_TRUE(shows(drawn("sampler3D fog;", "tex3D(fog, uv.xyy)"), kWhite));
  EXPECT_TRUE(shows(drawn("samplerCUBE around;", "texCUBE(around, float3(0, 1, 0))"), {0.3f, 0.5f, 0.85f}));
}

TEST_F(Semantics, AMeshWithNoTangentsIsGivenThoseOfItsCoordinates) {
  const EffectPtr effect = effectOf(R"(
    float4x4 gWVP;
    void place(inout float4 p : POSITION, float3 t : TANGENT, float3 b : BINORMAL, float4 c : COLOR, out float4 o : COLOR) {
      p = mul(p, gWVP);
      o = float4(t.xy, b.x, 1) * 0.5 + 0.5 * c;
    }
    float4 paint(float4 c : COLOR) : COLOR { return c; }
    technique T { pass { VertexShader = compile vs_2_0 place(); PixelShader = compile ps_2_0 paint(); } })");
  MeshData turned = square(), bare = square();
  turned.uv0 = {{0, 0}, {0, 1}, {1, 1}, {1, 0}};  // u rises along +Y, and v falls along -X
  bare.uv0.clear();
  add({world.meshes().create(turned), effect});
  add({world.meshes().create(bare), effect}, {3, 0, 0});
  shoot();
  EXPECT_TRUE(shows(at(0, 0), {0.5f, 1, 0}));
  EXPECT_TRUE(shows(at(3, 0), {1, 0.5f, 0.5f}));
}

TEST_F(Semantics, OfTheGamesOwnAreAskedForOnlyWhenUsed) {
  int windCalls = 0, rainCalls = 0;
  Vec3 wind(0.25f, 0, 0);
  ImagePtr clouds = imageOf({0, 0, 255});
  world.effects().defineSemantic("Wind", [&] {
    ++windCalls;
    return wind;
  });
  world.effects().defineSemantic("Rain", [&] { return ++rainCalls; });
  world.effects().defineSemantic("Clouds", [&] { return clouds; });
  const EffectPtr effect =
      effectOf(flatEffect("float3 w : WIND; sampler2D clouds;", "float4(w, 0) + tex2D(clouds, uv)"));
  EXPECT_EQ(effect->parameter("w")->boundTo, "Wind");
  add({squareMesh, effect});
  shoot();
  EXPECT_TRUE(shows(at(0, 0), {0.25f, 0, 1}));

  wind.y = 0.5f;
  engine.tick();
  clouds = imageOf({0, 0, 0});
  shoot();
  EXPECT_TRUE(shows(at(0, 0), {0.25f, 0.5f, 0}));
  EXPECT_EQ(windCalls, 4);
  EXPECT_EQ(rainCalls, 1);
}

TEST_F(Semantics, OfTheGamesOwnAreCheckedForType) {
  world.effects().defineSemantic("Wind", [] { return Vec3(1); });
  testing::internal::CaptureStderr();
  EXPECT_TRUE(shows(drawn("float w : WIND = 0.5;", "w"), {0.5f, 0.5f, 0.5f}));
  EXPECT_THAT(testing::internal::GetCapturedStderr(),
              testing::HasSubstr(R"("w" (float) is not bound: the semantic "Wind" is of type float3)"));
}

}  // namespace
}  // namespace tercet::test
