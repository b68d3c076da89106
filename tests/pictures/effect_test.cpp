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
              testing::MatchesRegex("warning: [^\n]*bad.hlsl:3:63: \"missing\" is not declared\n"));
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
  EXPECT_EQ(refusal(painting("missing")), R"(mine.hlsl:3:63: "missing" is not declared)");
  EXPECT_THAT(refusal(painting("1", "#include \"other.hlsl\"")), HasSubstr(R"(cannot include "other.hlsl")"));
  EXPECT_THAT(refusal(painting("1", "#if TERCET_ALPHA_MASK\nbroken\n#endif")), HasSubstr("mine.hlsl:"));
  for (const char* unfinished : {"/*", "\"", "#define", "#define A(", "#define A(x) x\nA(", "\\", "}"})
    EXPECT_THAT(refusal(unfinished), HasSubstr("mine.hlsl"));
}

TEST(HlslError, NamesAMissingEntryPoint) {
  EXPECT_EQ(refusal(source(kVertexMain)), "mine.hlsl: has no function named pixelMain");
  EXPECT_EQ(refusal("float4 pixelMain() : SV_Target { return 1; }"), "mine.hlsl: has no function named vertexMain");
  EXPECT_THAT(refusal(""), HasSubstr("mine.hlsl"));
}

TEST(HlslError, RefusesWhatCannotBeDrawnOrWouldNeverCompile) {
  EXPECT_THAT(refusal(painting("b[0]", "StructuredBuffer<float4> b;")), HasSubstr(R"("b" is not supported)"));
  EXPECT_THAT(refusal(painting("JOIN(no, ise)(p.x)", "#define JOIN(a, b) a##b")),
              HasSubstr("noise() is not supported"));
  EXPECT_THAT(refusal(painting(repeat("D(", 40) + "1" + repeat(")", 40), "#define D(x) x + x")),
              HasSubstr("macros expand past"));
  EXPECT_THAT(refusal(painting(repeat("(", 200) + "1" + repeat(")", 200))), HasSubstr("nests deeper"));
  EXPECT_THAT(refusal(painting(repeat("- ", 100'000) + "p")), HasSubstr("nests deeper"));
}

}  // namespace
}  // namespace tercet::test
