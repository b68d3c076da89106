// What a file gives as plain data.
#include <filesystem>

#include "fx_language/sources.h"
#include "support/scratch_folder.h"

namespace tercet::test {
namespace {

using namespace detail;
using testing::DoubleNear;
using testing::ElementsAre;

fx::EffectFile fileWith(const std::string& declarations, const std::string& techniques = kPlainTechnique) {
  return readText(declarations + "\n" + kPlainShaders + techniques).value();
}

fx::PassStates statesOf(const std::string& declarations, const std::string& states) {
  return fileWith(declarations, "technique { pass { PixelShader = compile ps_2_0 p(); " + states + " } }")
      .techniques[0]
      .passes[0]
      .states;
}

TEST(EffectFile, VariablesKeepTheirSemanticsAnnotationsDefaultsAndPlaces) {
  const fx::EffectFile file = fileWith(R"(static const int N = 1 + 1; static float hidden;
  shared float3 toLight : Direction < string UIName = "To " "light"; float UIMin = -N; int2 Size = {4, 5};>= normalize(float3(0, 3, 4));
  matrix<half, 2, 2> turns[] = {1, 2, 3, 4, float2(5, 6), 7, 8};
  string Note = "c:\maps\\x"; TEXTURE Texture < string ResourceName = "a.dds"; >;)");
  ASSERT_EQ(file.variables.size(), 4u);
  const fx::Variable& light = file.variables[0];
  EXPECT_EQ(light.semantic, "DIRECTION");
  EXPECT_EQ(light.place.error("here").message(), "test.fx:2:17: here");
  EXPECT_THAT(light.value, ElementsAre(0, DoubleNear(0.6, 1e-9), DoubleNear(0.8, 1e-9)));
  EXPECT_EQ(findAnnotation(light.annotations, "uiname")->text, "To light");
  EXPECT_THAT(findAnnotation(light.annotations, "UIMin")->numbers, ElementsAre(-2));
  EXPECT_THAT(findAnnotation(light.annotations, "Size")->numbers, ElementsAre(4, 5));
  EXPECT_EQ(file.variables[1].type.name(), "float2x2[2]");
  EXPECT_THAT(file.variables[1].value, ElementsAre(1, 2, 3, 4, 5, 6, 7, 8));
  EXPECT_EQ(file.variables[2].text, R"(c:\maps\x)");
  EXPECT_EQ(file.variables[3].annotations.at(0).text, "a.dds");
}

TEST(EffectFile, ConstantsWrapAndSaturateAsOnADevice) {
  const fx::EffectFile file = fileWith(
      "int4 a = {2147483647 + 1, 1 / 0, 1 << 33, (-2147483647 - 1) / -1}; uint2 b = {-1, 010 + 0xF}; float c = 1e39;");
  EXPECT_THAT(file.variables[0].value, ElementsAre(-0x1p31, -1, 2, -0x1p31));
  EXPECT_THAT(file.variables[1].value, ElementsAre(0x1p32 - 1, 23));
  EXPECT_THAT(file.variables[2].value, ElementsAre(HUGE_VAL));
}

TEST(EffectFile, LeavesSayWhereEachMemberLies) {
  const fx::EffectFile file = fileWith("struct L { float3x2 m; float f[2] : POWER; }; L all[2];");
  const std::vector<fx::Leaf> leaves = fx::leavesOf("all", file.variables[0].type);
  ASSERT_EQ(leaves.size(), 4u);
  EXPECT_EQ(leaves[3].name, "all[1].f");
  EXPECT_EQ(leaves[3].semantic, "POWER");
  EXPECT_EQ(leaves[3].firstNumber, 14u);
  EXPECT_EQ(leaves[3].firstRegister, 8u);
}

TEST(EffectFile, APassListsWhatItReaches) {
  const fx::EffectFile file =
      readText(R"(float unused, deep, given; texture t; sampler s = sampler_state { texture = (t); };
    static float between = deep; float f() { return between; }
    float4 v(float4 at : SV_POSITION, float2x2 m : texcoord3) : POSITION { return at * f(); }
    float4 p(uniform float x) : COLOR { return tex2D(s, x); }
    TECHNIQUE T < string Script = "x"; > {
      PASS First { vertexshader = compile vs_2_0 v(); pixelshader = compile ps_3_0 p(given); ZEnable = false; }
      pass Second { CullMode = None; } })")
          .value();
  const std::vector<fx::Pass>& passes = file.techniques.at(0).passes;
  ASSERT_EQ(passes.size(), 2u);
  EXPECT_THAT(passes[0].variables, ElementsAre(1, 2, 3, 4));
  EXPECT_THAT(passes[0].inputs, ElementsAre("POSITION0", "TEXCOORD3", "TEXCOORD4"));
  EXPECT_EQ(passes[0].shaderModel, 3);
  EXPECT_FALSE(passes[0].states.setsCull);
  EXPECT_TRUE(passes[1].hasVertexShader && passes[1].states.setsCull && passes[1].states.setsDepthTest);
}

TEST(EffectFile, EveryTechniqueHasANameOfItsOwn) {
  const std::string unnamed = "technique { pass { PixelShader = compile ps_2_0 p(); } }";
  const fx::EffectFile file = fileWith("", kPlainTechnique + kPlainTechnique + unnamed);
  EXPECT_EQ(file.techniques.at(1).name, "T#2");
  EXPECT_EQ(file.techniques.at(2).name, "#3");
}

TEST(EffectFile, Direct3D9StatesAreResolved) {
  const fx::PassStates states = statesOf("bool blend = true;", R"(
    AlphaBlendEnable = <blend>; SrcBlend = SRCALPHA; DestBlend = D3DBLEND_INVSRCCOLOR; BlendOp = RevSubtract;
    ColorWriteEnable = RED | BLUE; ZFunc = Greater; ZWriteEnable = 0; CullMode = CW; FillMode = WireFrame;
    AlphaTestEnable = True; AlphaFunc = GreaterEqual; AlphaRef = 0x33; Lighting = false; DepthBias = 0.5;
    StencilEnable = true; StencilRef = 3; StencilPass = IncrSat; BlendFactor = 0xFF0000FF;)");
  const BlendEquation equation{BlendFactor::SourceAlpha, BlendFactor::InverseSourceColor,
                               BlendOperation::ReverseSubtract};
  const StencilFace face{.pass = StencilOperation::IncrementClamped};
  EXPECT_EQ(states.draw, (PipelineState{{true, equation, equation, {0, 0, 1, 1}, 5},
                                        {Comparison::Greater, false, 1 << 23},
                                        {true, 3, 255, 255, face, face},
                                        Cull::Front,
                                        true}));
  EXPECT_EQ(states.alphaTest, Comparison::GreaterEqual);
  EXPECT_FLOAT_EQ(states.alphaReference, 0.2f);
}

TEST(EffectFile, Direct3D10StateBlocksAreResolved) {
  const fx::PassStates states = statesOf(
      R"(
    BlendState B { BlendEnable[0] = TRUE; BlendEnable[1] = FALSE; SrcBlend = BLEND_FACTOR; DestBlend = INV_SRC_ALPHA; };
    DepthStencilState D { DepthWriteMask = ZERO; StencilEnable = true; BackFaceStencilFail = Zero; };
    RasterizerState R { FrontCounterClockwise = true; DepthBias = 100; };)",
      "SetBlendState(B, float4(0.5, 0, 0, 1), 0xFFFFFFFF); SetDepthStencilState(D, 9); SetRasterizerState(R);");
  EXPECT_EQ(states.draw,
            (PipelineState{{true, {BlendFactor::Constant, BlendFactor::InverseSourceAlpha}, {}, {0.5f, 0, 0, 1}},
                           {Comparison::Less, false, 100},
                           {true, 9, 255, 255, {.fail = StencilOperation::Zero}, {}},
                           Cull::Front}));
  EXPECT_TRUE(states.setsBlend && states.setsCull && states.setsDepthWrite);
}

TEST(EffectFile, SamplersHaveTheDefaultsOfTheirVersion) {
  const fx::EffectFile file = fileWith(R"(Texture2D t : register(t2); sampler bare : register(s2);
    sampler2D old = sampler_state { MinFilter = Point; MagFilter = LINEAR; AddressV = Mirror; SRGBTexture = 1 };
    SamplerComparisonState shadow { Filter = COMPARISON_MIN_MAG_LINEAR_MIP_POINT; AddressU = BORDER;
                                    BorderColor = float4(1, 0, 0, 1); ComparisonFunc = LESS; };)");
  const fx::Sampler &bare = file.variables[1].samplers.at(0), &old = file.variables[2].samplers.at(0);
  EXPECT_TRUE(bare.texture == 0u && !bare.stated && old.stated && old.srgb);
  EXPECT_EQ(old.states, (SamplerState{.minify = Filter::Point,
                                      .mip = MipFilter::None,
                                      .addressV = Address::Mirror,
                                      .comparison = Comparison::LessEqual}));
  EXPECT_EQ(file.variables[3].samplers.at(0).states, (SamplerState{.mip = MipFilter::Point,
                                                                   .addressU = Address::Border,
                                                                   .addressV = Address::Clamp,
                                                                   .addressW = Address::Clamp,
                                                                   .compares = true,
                                                                   .comparison = Comparison::Less,
                                                                   .border = {1, 0, 0, 1}}));
}

TEST(EffectFile, TheEnginesOwnResourcesAreNotVariablesAndAreSharedWithThePrelude) {
  const std::string engine = "cbuffer TercetFrame { float4 tercetEye; }; StructuredBuffer<float4> tercetInstances;";
  const fx::EffectFile file = readText(engine + R"(float4 own;
    float4 vertexMain() : SV_Position { return tercetEye + tercetInstances[0] + own; }
    float4 pixelMain() : SV_Target { return 1; })")
                                  .value();
  ASSERT_EQ(file.variables.size(), 1u);
  const Result<fx::CompiledPass> pass =
      compilePass(file, 0, 0, {.prelude = engine, .fills = {{0, {"own = tercetEye + tercetInstances[1];"}}}});
  ASSERT_TRUE(pass) << pass.error().message();
  EXPECT_EQ(pass.value().constantBytes, 0u);
}

TEST(EffectFile, ATextureMayBeComparedAndReadPlainly) {
  const fx::EffectFile file = readText(R"(Texture2D t; SamplerState s; SamplerComparisonState c;
    float4 both(Texture2D from) { return from.SampleCmp(c, 0, 1) + from.GatherCmp(c, 0, 1) + from.Sample(s, 0); }
    float4 p() : SV_Target { return both(t) + t.Load(0); }
    technique11 { pass { SetPixelShader(CompileShader(ps_5_0, p())); } })")
                                  .value();
  const Result<fx::CompiledPass> pass = compilePass(file, 0, 0, {});
  ASSERT_TRUE(pass) << pass.error().message();
  const std::vector<fx::TextureSlot>& slots = pass.value().textures;
  ASSERT_EQ(slots.size(), 2u);
  for (const fx::TextureSlot& slot : slots)
    EXPECT_TRUE(slot.texture == 0u && slot.sampler == (slot.compares ? 2u : 1u));
}

TEST(EffectFile, TheSeedsOfTheFuzzerCompile) {
  int seeds = 0;
  for (const auto& entry : std::filesystem::directory_iterator(TERCET_FX_SEEDS)) {
    EXPECT_EQ(mistakeIn(contentsOf(entry.path())), "") << entry.path();
    ++seeds;
  }
  EXPECT_GE(seeds, 4);
}

}  // namespace
}  // namespace tercet::test
