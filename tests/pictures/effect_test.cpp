#include <fmt/core.h>

#include "pictures/studio.h"
#include "support/scratch_folder.h"

namespace tercet::test {
namespace {

using testing::HasSubstr;

constexpr const char* kVertexMain =
    "float4 vertexMain(Vertex v) : SV_Position { return clipPosition(worldPosition(v)); }";

// `code` begins on line 2.
std::string source(const std::string& code) { return "#include \"tercet.hlsli\"\n" + code; }

// An effect of one colour, which is written on the line after the declarations.
std::string painting(const std::string& color, const std::string& declarations = "") {
  return source(fmt::format("{}\nfloat4 pixelMain(float4 p : SV_Position) : SV_Target {{ return {}; }}\n{}",
                            declarations, color, kVertexMain));
}

struct UserEffect : testing::Test, Studio {
  Pixel drawn(const std::string& hlsl) {
    const Ref<WorldObject> object = add({squareMesh, world.effects().create("mine.hlsl", hlsl).value()});
    shoot();
    object->destroy();
    return at(0.5f, 0.5f);
  }
};

TEST_F(UserEffect, TakesVariablesFromTheMaterialAndFromTheMeshWhichWins) {
  const EffectPtr effect =
      world.effects()
          .create("mine", painting("float4(a, b.y, color.b, 1)", "float a; float3 b; float4 color;"))
          .value();
  const MaterialPtr material =
      world.materials().create({.color = {0, 0, 0.75f}, .variables = {{"a", Vec4(0.25f)}, {"b", {0, 0.5f, 0, 0}}}});
  add({squareMesh, effect, material}, {-3, 0, 0});
  add({world.meshes().create(square(), {{"a", Vec4(1)}}), effect, material});
  add({squareMesh, effect}, {3, 0, 0});
  shoot();
  EXPECT_TRUE(shows(at(-3, 0), {0.25f, 0.5f, 0.75f}));
  EXPECT_TRUE(shows(at(0, 0), {1, 0.5f, 0.75f}));
  EXPECT_TRUE(shows(at(3, 0), kBlue)) << "a variable that nothing sets is zero";
}

TEST_F(UserEffect, MatchesInputsBySemanticAndNotByOrder) {
  EXPECT_TRUE(shows(drawn(source(R"(
    struct Out { float4 p : SV_Position; float a : FOG; float2 b : TEXCOORD; float c[2] : TEXCOORD3; };
    Out vertexMain(float2 uv : TexCoord, uint n : INSTANCE, float3 at : POSITION) {
      Vertex v = (Vertex)0;
      v.position = at;
      v.instance = n;
      Out o = {clipPosition(worldPosition(v)), 0.5, uv, {1, 0.25}};
      return o;
    }
    float4 pixelMain(float c : TEXCOORD4, float2 b : texcoord0, float a : FOG) : SV_Target {
      return float4(a, b.x, c, 1);
    })")),
                    {0.5f, 12.5f / 16, 0.25f}));
}

TEST_F(UserEffect, CountsPixelsFromTheTopAndTakesRemaindersAsDirect3dDoes) {
  EXPECT_TRUE(shows(drawn(painting("float4(p.xy / 64, 0, 1)")), {36.5f / 64, 28.5f / 64, 0}));
  EXPECT_TRUE(shows(drawn(painting("float4(-fmod(-p.x, 3), -(-int(p.x) % 5) / 4.0, 0, 1)")), {0.5f, 0.25f, 0}));
}

TEST_F(UserEffect, MayHaveItsOwnNoiseMacrosAndConstants) {
  EXPECT_TRUE(shows(drawn(painting("float4(noise(p.xy), TWICE(TWICE(kStep)), JOIN(k, Half), 1)", R"(
    #define TWICE(x) ((x) + \
                      (x))
    #define JOIN(a, b) a##b
    #define kStep kStep
    static const float kStep = 0.0625, kHalf = 0.5;
    #if 0
    float unused = noise(1);
    #endif
    float noise(float2 p) { return 1; }  // )" + std::string(200, '('))),
                    {1, 0.25f, 0.5f}));
}

TEST_F(UserEffect, ABadFileIsMagentaWithOneWarning) {
  const ScratchFolder folder;
  const std::string file = folder.write("bad.hlsl", painting("missing")).string();
  testing::internal::CaptureStderr();
  for (int i = 0; i < 2; ++i) add({squareMesh, world.effects().load(file)});
  EXPECT_THAT(testing::internal::GetCapturedStderr(),
              testing::MatchesRegex("warning: [^\n]*bad.hlsl:3: 'missing' : unknown variable\n"));
  shoot();
  EXPECT_TRUE(shows(at(0, 0), {1, 0, 1}));
}

// No driver is needed to find a fault.
std::string refusal(const std::string& hlsl) {
  Engine engine = Engine::create({.backend = Backend::Null}).value();
  const Result<EffectPtr> effect = engine.world().effects().create("mine.hlsl", hlsl);
  return effect ? "accepted" : effect.error().message();
}

std::string repeat(const std::string& text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

TEST(HlslError, GivesFileLineAndCause) {
  EXPECT_EQ(refusal(painting("missing")), "mine.hlsl:3: 'missing' : unknown variable");
  EXPECT_EQ(refusal(painting("1 2")), "mine.hlsl:3: expected ';'");
  EXPECT_EQ(refusal(painting("1", "#include \"other.hlsl\"")),
            R"(mine.hlsl:2: an effect can include only "tercet.hlsli" and the other built-in files)");
  EXPECT_THAT(refusal(painting("1", "#if TERCET_ALPHA_MASK\nbroken\n#endif")), HasSubstr("mine.hlsl:"));
  for (const char* unfinished : {"/*", "\"", "#define", "#define A(", "#define A(x) x\nA(", "\\", "}"})
    EXPECT_THAT(refusal(unfinished), HasSubstr("mine.hlsl"));
}

TEST(HlslError, NamesAMissingEntryPoint) {
  EXPECT_EQ(refusal(source(kVertexMain)), "mine.hlsl: has no function named pixelMain");
  EXPECT_EQ(refusal("float4 pixelMain() : SV_Target { return 1; }"), "mine.hlsl: has no function named vertexMain");
  EXPECT_THAT(refusal(""), HasSubstr("mine.hlsl"));
}

TEST(HlslError, NamesWhatTheStagesDisagreeOn) {
  const auto stages = [](const char* vertexInput, const char* position, const char* pixelInput) {
    return refusal(
        fmt::format("struct Out {{ float4 p : {}; float2 uv : TEXCOORD0; }};\n"
                    "Out vertexMain({}) {{ Out o = {{a, a.xy}}; return o; }}\n"
                    "float4 pixelMain({}) : SV_Target {{ return b.x; }}",
                    position, vertexInput, pixelInput));
  };
  EXPECT_EQ(stages("float4 a : POSITION", "SV_Position", "float2 b : TEXCOORD0"), "accepted");
  EXPECT_EQ(stages("float4 a : POSITION", "SV_Position", "float2 b : TEXCOORD1"),
            "mine.hlsl: pixelMain reads TEXCOORD1, which vertexMain does not write");
  EXPECT_THAT(stages("float4 a : POSITION", "SV_Position", "float3 b : TEXCOORD0"),
              HasSubstr("TEXCOORD0 must have the same type"));
  EXPECT_THAT(stages("float4 a : BINORMAL", "SV_Position", "float2 b : TEXCOORD0"),
              HasSubstr("reads BINORMAL0; a mesh has"));
  EXPECT_THAT(stages("float4 a : POSITION", "POSITION", "float2 b : TEXCOORD0"), HasSubstr("must write SV_Position"));
  EXPECT_THAT(refusal(source(kVertexMain) + "void pixelMain() {}"), HasSubstr("must write one colour"));
}

TEST(HlslError, RefusesWhatAMaterialCannotSupply) {
  EXPECT_THAT(refusal(painting("a", "cbuffer Mine { float4 a; };")), HasSubstr(R"("Mine" is not supported)"));
  EXPECT_THAT(refusal(painting("m[0]", "float4x4 m;")), HasSubstr(R"("m" must be a float)"));
  EXPECT_THAT(refusal(painting("t.Sample(s, p.xy)", "Texture2D t; SamplerState s;")), HasSubstr("declare a sampler2D"));
  EXPECT_THAT(refusal(painting("texCUBE(sky, p.xyz)", "samplerCUBE sky;")), HasSubstr(R"("sky" is not supported)"));
  EXPECT_THAT(refusal(painting("tex2D(maps[1], p.xy)", "sampler2D maps[2];")), HasSubstr("a single sampler2D"));
  EXPECT_THAT(refusal(painting("b[0]", "StructuredBuffer<float4> b;")), HasSubstr("cannot have buffers"));
  EXPECT_THAT(refusal(painting("a + tint", "float4 a, tint : TINT = 1;")),
              HasSubstr(R"(mine.hlsl:2: "tint" cannot have an initial value)"));
}

TEST(HlslError, RefusesNoise) {
  EXPECT_EQ(refusal(painting("noise(p.xy)", "#undef noise")), "mine.hlsl:2: a macro cannot be named noise");
  EXPECT_THAT(refusal(painting("noise(p.xy)")), HasSubstr("mine.hlsl:3: noise() is not supported"));
  EXPECT_THAT(refusal(painting("JOIN(no, ise)(p.x)", "#define JOIN(a, b) a##b")),
              HasSubstr("noise() is not supported"));
}

TEST(HlslError, RefusesMacrosThatExplode) {
  std::string chain = "#define M0 1\n";
  for (int i = 1; i <= 40; ++i) chain += fmt::format("#define M{0} (M{1} + M{1})\n", i, i - 1);
  EXPECT_THAT(refusal(painting("M40", chain)), HasSubstr("mine.hlsl:44: macros expand past"));
  EXPECT_THAT(refusal(painting("1", chain + "#if M40\n#endif")), HasSubstr("mine.hlsl:43: macros expand past"));
  EXPECT_THAT(refusal(painting(repeat("D(", 40) + "1" + repeat(")", 40), "#define D(x) x + x")),
              HasSubstr("mine.hlsl:3: macros expand past"));
}

TEST(HlslError, RefusesWhatWouldOverflowTheStack) {
  EXPECT_THAT(refusal(painting(repeat("(", 200) + "1" + repeat(")", 200))), HasSubstr(":3: brackets nest deeper"));
  EXPECT_THAT(refusal(painting(repeat("- ", 100'000) + "p")), HasSubstr(":3: an expression is longer"));
  EXPECT_THAT(refusal("void f() {" + repeat("if (1); else ", 30'000) + ";}"), HasSubstr("1000 else branches"));
  EXPECT_EQ(refusal(painting(repeat("p + ", 900) + "p")), "accepted");
  EXPECT_THAT(refusal(painting("1", repeat(" ", 1 << 20))), HasSubstr("limit of 1 MiB"));
}

}  // namespace
}  // namespace tercet::test
