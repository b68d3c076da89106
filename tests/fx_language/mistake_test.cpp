#include <fmt/core.h>

#include "fx_language/sources.h"

namespace tercet::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

// `body` begins the third line.
std::string withPixelBody(const std::string& body, const std::string& declarations = "") {
  return fmt::format(
      "{} float4 v(float4 at : POSITION) : POSITION {{ return at; }}\nfloat4 p() : COLOR {{\n{}\nreturn 1; }}\n{}",
      declarations, body, kPlainTechnique);
}

std::string withPass(const std::string& states) { return kPlainShaders + "technique T { pass {\n" + states + " } }"; }

TEST(FxMistake, HasTheUsersLineAndColumn) {
  const std::pair<const char*, const char*> cases[] = {
      {"float x = missing;", R"(3:11: "missing" is not declared)"},
      {"/* é */ flaot x;", R"(3:9: there is no type "flaot")"},
      {"float x = 1", R"(3:12: expected ";")"},
      {"float4 x = float3(1, 2, 3);", "3:12: cannot convert a float3 to a float4"},
      {"float2 x; x.z = 1;", R"(3:13: a float2 has no member "z")"},
      {"float3 x = float3(1, 2);", "3:12: a float3 needs 3 numbers, not 2"},
      {"float x[2]; x[2] = 1;", "3:14: the index 2 is outside a float[2]"},
      {"const float x = 1; x = 2;", "3:22: this cannot be assigned to"},
      {"lerp(1, 2);", "3:1: lerp takes 3 arguments, not 2"},
      {"v(1, 2);", R"(3:1: no function "v" takes (int, int))"},
      {"float x = 1.5 & 1;", "3:15: & needs whole numbers"},
      {"float x = 1.2q;", "3:11: 1.2q is not a number"},
      {"  /* open", "3:3: this comment is never closed"},
      {"p();", R"(2:8: "p" calls itself, which a shader cannot do)"},
      {"#define BAD (1 + nothing)\nfloat x = BAD;", R"(4:11: "nothing" is not declared)"}};
  for (const auto& [body, message] : cases)
    EXPECT_EQ(mistakeIn(withPixelBody(body)), std::string("test.fx:") + message);
}

TEST(FxMistake, ThatGlslangFindsHasThemToo) {
  EXPECT_EQ(mistakeIn(withPixelBody("f();", "float f() {}")), "test.fx:1:7: function does not return a value: f");
  EXPECT_EQ(mistakeIn(withPixelBody("float x;   continue;")), "test.fx:3:12: expected a loop round this");
  EXPECT_THAT(mistakeIn(withPixelBody("switch (1) { case 1: break;\n case 1: break; }")), StartsWith("test.fx:4:"));
  EXPECT_EQ(mistakeIn("float4 v(float4 at : POSITION) : POSITION { return ddx(at); }\n"
                      "technique { pass { VertexShader = compile vs_4_0 v(); } }"),
            "test.fx:2:50: only a pixel shader can discard, take derivatives or sample with a bias");
}

TEST(FxMistake, InAPassIsNamed) {
  EXPECT_EQ(mistakeIn(withPass("PixelShader = compile ps_2_0 q();")), R"(test.fx:4:30: there is no function "q")");
  EXPECT_THAT(mistakeIn(withPass("PixelShader = compile ps_2_0 p(1);")),
              HasSubstr("4:30: these 1 arguments do not fit"));
  EXPECT_EQ(mistakeIn(withPass("CullMode = Sideways;")), R"(test.fx:4:12: "Sideways" is not a value of this state)");
  EXPECT_THAT(mistakeIn(withPass("VertexShader = compile vs_2_0 p();")), HasSubstr("must write POSITION"));
  EXPECT_THAT(mistakeIn("float4 p() { return 1; } technique { pass { PixelShader = compile ps_2_0 p(); } }"),
              HasSubstr(R"(1:8: "p" needs a semantic)"));
  EXPECT_THAT(mistakeIn("float x;"), StartsWith("test.fx: has no technique"));
}

TEST(FxMistake, AFeatureThatIsLackingIsNamedAndOtherTechniquesStillLoad) {
  const std::string lacking =
      "RWTexture2D<float> w; float4 n() : COLOR { return noise(1); } float4 u() : COLOR { return w[0]; }";
  const std::pair<const char*, const char*> cases[] = {
      {"PixelShader = asm { ps.1.1 ; it's not HLSL\n mov r0, v0 };", "assembly shaders"},
      {"Lighting = true; ColorOp[0] = Modulate;", "fixed-function passes"},
      {"SetHullShader(CompileShader(hs_5_0, v()));", "tessellation"},
      {"SetComputeShader(CompileShader(cs_5_0, v()));", "compute shaders"},
      {R"(SetGeometryShader(ConstructGSWithSO(CompileShader(vs_4_0, v()), "POSITION"));)", "stream output"},
      {"PixelShader = compile ps_3_0 n();", "noise()"},
      {"PixelShader = compile ps_5_0 u();", "writable buffers"}};
  for (const auto& [states, feature] : cases) {
    const std::string text = lacking + withPass(states);
    EXPECT_THAT(mistakeIn(text), HasSubstr(feature));
    const fx::EffectFile file = readText(text + kPlainTechnique).value();
    EXPECT_EQ(file.techniques.size(), 1u);
    ASSERT_EQ(file.warnings.size(), 1u);
    EXPECT_THAT(file.warnings[0].cause, HasSubstr(feature));
  }
}

TEST(FxMistake, ThatNoPassReachesIsAWarning) {
  const fx::EffectFile file =
      readText("void f() { oops; }\nsampler s = sampler_state { Texture = <gone>; Flitter = 1; };\n" + kPlainShaders +
               kPlainTechnique)
          .value();
  ASSERT_EQ(file.warnings.size(), 3u);
  EXPECT_THAT(file.warnings[0].message(), HasSubstr(R"(2:40: "gone" is not declared)"));
  EXPECT_THAT(file.warnings[1].message(), HasSubstr(R"(there is no state "Flitter")"));
  EXPECT_EQ(file.warnings[2].message(), R"(test.fx:1:12: "oops" is not declared; no pass uses "f")");
}

TEST(FxLimit, WhatWouldHangOrOverflowTheCompilersIsRefused) {
  std::string doubling = "float f0(float x) { return x; }", structs = "struct S0 { float x; };", samplers, reads;
  for (int i = 1; i < 40; ++i) {
    doubling += fmt::format("float f{0}(float x) {{ return f{1}(x) + f{1}(x); }}", i, i - 1);
    structs += fmt::format("struct S{} {{ S{} x; }};", i, i - 1);
    samplers += fmt::format("sampler s{};", i);
    reads += fmt::format("+ tex2D(s{}, 0)", i);
  }
  const std::pair<std::string, const char*> cases[] = {
      {withPixelBody("float x = " + repeated("(", 5000) + "1" + repeated(")", 5000) + ";"), "nests deeper"},
      {withPixelBody(repeated("{", 5000) + repeated("}", 5000)), "nests deeper"},
      {withPixelBody("float x = " + repeated("- ", 5000) + "1;"), "nests deeper"},
      {withPixelBody("float x; x = x" + repeated(" + x", 1000) + ";"), "expression is deeper"},
      {withPixelBody("float x;" + repeated("if (x) x = 1; else ", 1000) + ";"), "else branches"},
      {withPixelBody("f39(1);", doubling), "calls inlined"},
      {withPixelBody("float x;" + repeated("if (x) x = 1;", 4000)), "calls and branches"},
      {withPixelBody("float x, a[9000] = (float[9000])x;"), "limited to 4096 numbers"},
      {withPixelBody("", structs), "structs nest"},
      {withPixelBody("float x[60000][60000];"), "limited to 65536 numbers"},
      {withPixelBody("return x[0];", "float4 x[5000];"), "4096 constant registers"},
      {withPixelBody("return 0" + reads + ";", samplers), "16 textures"},
      {std::string(3 << 20, ' '), "2 MiB"}};
  for (const auto& [text, limit] : cases) EXPECT_THAT(mistakeIn(text), HasSubstr(limit));
}

}  // namespace
}  // namespace tercet::test
