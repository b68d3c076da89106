// How a pass's stages meet the mesh, each other, their textures and the engine's glue.
#include "fx_language/effect_canvas.h"

namespace tercet::test {
namespace {

using DrawnPass = EffectCanvas;

constexpr Pixel kRedTexel{255, 0, 0, 255}, kGreenTexel{0, 255, 0, 255}, kBlueTexel{0, 0, 255, 255};

Image rowOf(std::initializer_list<Pixel> texels) { return {static_cast<int>(texels.size()), 1, texels}; }

// With no vertex shader.
std::string pixelPass(const std::string& declarations, const std::string& body) {
  return declarations + " float4 p(float2 uv : TEXCOORD) : COLOR { " + body +
         " } technique { pass { PixelShader = compile ps_3_0 p(); } }";
}

TEST_F(DrawnPass, StagesMeetBySemanticInAnyCaseOrderAndWidth) {
  draw(R"(struct Inner { float2x2 m : texcoord1; };
    struct Out { Inner inner; float4 at : POSITION; float2 narrow : TEXCOORD; int whole : NUMBER; };
    Out v(float4 at : SV_Position) { Out o = {0, 0, 0.2, 0, at, 1, 1, 102}; return o; }
    float4 p(int whole : number0, float4 wide : TEXCOORD0, float row : TEXCOORD2, float4 none : FOG) : COLOR {
      return float4(row + none.w, whole / 255.0, wide.z + wide.w, 1);
    })" +
       kPlainTechnique);
  EXPECT_EQ(middle(), 0x3366FFu);
}

TEST_F(DrawnPass, PixelPositionsAndFacesFollowEachVersion) {
  draw(R"(float4 v(float4 at : POSITION) : POSITION { return at * 4; }
    float4 p(float2 old : VPOS, float face : VFACE, float4 at : SV_Position) : COLOR {
      return float4(old.x * 16 + old.y, at.x * 2 + at.w * 16, face * 2 + at.z * 16, 255) / 255;
    })" +
       kPlainTechnique);
  EXPECT_EQ(at(3, 1), 0x314706u);
}

TEST_F(DrawnPass, OnlyTheFirstColourReachesThePicture) {
  draw(R"(float4 v(float4 at : POSITION) : POSITION { return at; }
    void p(out float4 second : COLOR1, out float3 first : COLOR0) { second = 1; first = float3(0, 1, 0); })" +
       kPlainTechnique);
  EXPECT_EQ(middle(), 0x00FF00u);
}

TEST_F(DrawnPass, ColoursAreClampedBetweenStagesBeforeModel3) {
  const std::string shaders = R"(
    float4 v(float4 at : POSITION, out float4 c : COLOR) : POSITION { c = 3; return at; }
    float4 p(float4 c : COLOR) : COLOR { return c / 5; })";
  draw(shaders + "technique { pass { VertexShader = compile vs_2_0 v(); PixelShader = compile ps_2_0 p(); } }");
  EXPECT_EQ(middle(), 0x333333u);
  draw(shaders + kPlainTechnique);
  EXPECT_EQ(middle(), 0x999999u);
}

TEST_F(DrawnPass, CompileArgumentsChooseTheOverloadAndADefaultChoosesTheShader) {
  images_["map"] = rowOf({kBlueTexel});
  draw(R"(sampler map; float level = 0.2; int which = 1;
    float4 p() : COLOR { return 1; }
    float4 p(uniform float red, uniform sampler s, uniform bool green = true) : COLOR {
      return tex2D(s, 0) + float4(red, green, 0, 0);
    }
    PixelShader all[2] = {compile ps_2_0 p(), compile ps_2_0 p(level * 2, map)};
    technique { pass { PixelShader = (all[which]); } })");
  EXPECT_EQ(middle(), 0x66FFFFu);
}

TEST_F(DrawnPass, APlainSamplerIsWhatItsUseSays) {
  images_["sky"] = Image::cube({rowOf({kRedTexel}), rowOf({kRedTexel}), rowOf({kRedTexel}), rowOf({kRedTexel}),
                                rowOf({kGreenTexel}), rowOf({kBlueTexel})});
  draw(
      pixelPass("texture sky; sampler s = sampler_state { Texture = <sky>; }; float z = -1;"
                "float4 look(sampler from, float3 to) { return texCUBE(from, to); }",
                "return look(s, float3(0, 0, z)) + texCUBEproj(s, float4(0, 0, z, -2));"));
  EXPECT_EQ(middle(), 0x00FFFFu);
  ASSERT_EQ(pass_.textures.size(), 1u);
  EXPECT_EQ(pass_.textures[0].kind, detail::TextureKind::Cube);
}

TEST_F(DrawnPass, EachPairOfTextureAndSamplerHasItsOwnSlot) {
  images_["t"] = rowOf({kRedTexel, kGreenTexel, kBlueTexel});
  draw(
      pixelPass("Texture2D t; SamplerState wrapped { AddressU = Wrap; }; sampler clamped { AddressU = Clamp; };"
                "struct Both { Texture2D t; SamplerState s; }; float4 read(Both b) { return b.t.Sample(b.s, 1.1); }",
                "float w, h; t.GetDimensions(w, h); Both both = {t, clamped};"
                "return t.Sample(wrapped, 1.1) + read(both) + t.Load(int3(1, 0, 0)) * w / 15;"));
  EXPECT_EQ(middle(), 0xFF33FFu);
  EXPECT_EQ(pass_.textures.size(), 2u);
}

TEST_F(DrawnPass, LoopsMayChooseSamplersAndOffsets) {
  images_ = {{"s0", rowOf({kRedTexel})}, {"s1", rowOf({kBlueTexel})}, {"t", rowOf({kRedTexel, kGreenTexel})}};
  draw(pixelPass("sampler2D s[2]; Texture1D t; SamplerState near; int last = 1;",
                 "float4 sum = tex2D(s[last], uv);"
                 "[unroll] for (int i = 0; i < 2; ++i) sum += t.SampleLevel(near, 0.25, 0, i) * (i + 1) / 5;"
                 "return sum;"));
  EXPECT_EQ(middle(), 0x3366FFu);
}

TEST_F(DrawnPass, CoordinatesMayComeFromBranches) {
  images_["s"] = rowOf({kRedTexel, kGreenTexel});
  draw(pixelPass(
      "sampler s; float2x2 a = 0.25, b = 0.75; float2 flip(float2 x) { if (x.x < 0.5) return 0.75; return 0.25; }",
      "return tex2D(s, (uv.x < 0.5 ? a : b)[0]) + tex2D(s, flip(uv)) / 5;"));
  EXPECT_EQ(at(0, 0), 0xFF3300u);
  EXPECT_EQ(at(7, 0), 0x33FF00u);
}

TEST_F(DrawnPass, WithNoPixelShaderDirect3D9ShowsColourTimesTexture) {
  images_["t"] = rowOf({kRedTexel, kGreenTexel});
  draw(R"(texture t;
    void v(inout float4 at : POSITION, inout float2 uv : TEXCOORD, out float4 c : COLOR) { c = 0.4; }
    technique { pass { VertexShader = compile vs_1_1 v(); Texture[0] = <t>; PixelShader = NULL; } })");
  EXPECT_EQ(at(0, 0), 0x660000u);
  EXPECT_EQ(at(7, 0), 0x006600u);
}

constexpr const char* kHalvingPass = R"(
  float4 own; float4 shift; float rows[4];
  struct V { float4 at : POSITION; float red : RED; };
  struct G { float4 at : SV_Position; float2 both : BOTH; float inside : SV_ClipDistance; };
  V v(float4 at : POSITION) { V o = {at, own.x}; return o; }
  void send(V corner, inout TriangleStream<G> to) {
    G g = {corner.at + shift, corner.red, own.y, corner.at.y};
    to.Append(g);
  }
  [maxvertexcount(3)] void g(triangle V corners[3], inout TriangleStream<G> to) {
    for (int i = 0; i < 3; ++i) send(corners[i], to);
    to.RestartStrip();
  }
  float4 p(float4 at : SV_Position, float2 both : BOTH) : SV_Target { return float4(both, rows[at.x / 4], at.z); }
  technique10 { pass {
    SetVertexShader(CompileShader(vs_4_0, v()));
    SetGeometryShader(CompileShader(gs_4_0, g()));
    SetPixelShader(CompileShader(ps_4_0, p()));
  } })";

TEST_F(DrawnPass, GlueFillsVariablesFromTheInstanceInEveryStage) {
  values_ = {{"shift", {0.5, 0, 0, 0}}};
  draw(kHalvingPass,
       {.prelude = "struct V { float n; }; float tercetByte(int n) { return (tercetInstance + n) / 255.0; }",
        .fills = {{0, {.statements = "own = float4(tercetByte(0), tercetByte(1), 0, 0);"}},
                  {1, {.statements = "shift.x *= 2;", .startsAsUniform = true}},
                  {2, {.element = "tercetByte(tercetIndex * 2)"}}}});
  EXPECT_EQ(at(5, 1), 0x070809u);
  EXPECT_EQ(at(3, 1), 0u);  // shifted away
  EXPECT_EQ(at(5, 5), 0u);  // clipped
  EXPECT_EQ(pass_.constantBytes, 16u);
}

TEST_F(DrawnPass, GlueRunsAfterThePixelShaderAndReversesDepthUnseen) {
  draw(kHalvingPass, {.afterPixel = "tercetOutput.g = tercetOutput.a * 0.8; if (tercetInstance != 7) discard;",
                      .reverseDepth = true});
  EXPECT_EQ(at(5, 1), 0x003300u);  // the shader still reads a depth of 0.25
  EXPECT_EQ(at(5, 5), 0u);         // clipped
  EXPECT_TRUE(pass_.discards);
}

TEST_F(DrawnPass, InputsThatTheMeshLacksAreSensibleUnlessTheGlueGivesThem) {
  const std::string text = R"(
    float4 v(float4 at : POSITION, float4 w : BLENDWEIGHT, float3 t : TANGENT, float own : OWN3, out float3 c : COLOR)
        : POSITION { c = float3(w.x - w.w, length(t), own); return at; }
    float4 p(float4 c : COLOR) : COLOR { return c; })" +
                           kPlainTechnique;
  draw(text);
  EXPECT_EQ(middle(), 0xFFFF00u);
  draw(text, {.input = [](const std::string& semantic) { return semantic == "OWN3" ? "0.2" : ""; }});
  EXPECT_EQ(middle(), 0xFFFF33u);
}

}  // namespace
}  // namespace tercet::test
