// Direct3D's value for code that glslang, left to itself, gets wrong or refuses.
#include <fmt/core.h>

#include "fx_language/effect_canvas.h"

namespace tercet::test {
namespace {

struct Computation {
  std::string statements;  // they return a float4
  std::array<double, 4> expected;
};

// Every computation runs twice: on uniforms, by the device, and on constants, by the front end. A row of the picture
// shows one of them: four columns for each way, with a component in each, as a 24-bit fixed-point number.
constexpr const char* kOperands = R"(
  KIND float minus = -5.5, two = 2, half_ = 0.5;
  KIND int seven = 7, three = 3;
  KIND float4 count = {1, 2, 3, 4};
  KIND float2x2 a = {1, 2, 3, 4}, b = {5, 6, 7, 8};
  KIND float4x4 m = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16};
)";

constexpr const char* kShown = R"(
float4 v(float4 at : POSITION) : POSITION { return at; }
float4 p(float2 at : VPOS) : COLOR {
  uint n = uint((computed(at.y, at.x >= 4)[int(at.x) % 4] + 128) * 65536);
  return float4(n >> 16, n >> 8 & 255, n & 255, 255) / 255;
})";

class DrawnValue : public EffectCanvas {
 protected:
  void expectValues(const std::vector<Computation>& computations, const std::string& declarations = "") {
    ASSERT_LE(computations.size(), std::size_t{kEffectCanvasSize});
    std::string text = fmt::format("#define KIND\n{}{}\n#undef KIND\n#define KIND const\n", kOperands, declarations);
    std::string choices;
    for (std::size_t i = 0; i < computations.size(); ++i) {
      text += fmt::format("float4 run{0}() {{ {1} }}\nfloat4 fold{0}() {{ {2} {1} }}\n", i, computations[i].statements,
                          kOperands);
      choices += fmt::format("if (row == {0}) {{ if (folded) return fold{0}(); return run{0}(); }}\n", i);
    }
    draw(fmt::format("{}float4 computed(int row, bool folded) {{ {} return 0; }}{}{}", text, choices, kShown,
                     kPlainTechnique));
    for (std::size_t i = 0; i < computations.size() * 8 && !HasFatalFailure(); ++i) {
      EXPECT_NEAR(at(static_cast<int>(i % 8), static_cast<int>(i / 8)) / 65536.0 - 128,
                  computations[i / 8].expected[i % 4], 2e-3)
          << "component " << i % 4 << (i % 8 < 4 ? " on uniforms: " : " on constants: ")
          << computations[i / 8].statements;
    }
  }
};

TEST_F(DrawnValue, RemaindersTakeTheSignOfTheDividend) {
  expectValues(
      {{"return float4(fmod(minus, two), minus % two, fmod(-minus, -two), 0);", {-1.5, -1.5, 1.5, 0}},
       {"return float4(-seven % three, seven % -three, -seven / three, seven / 2);", {-1, 1, -2, 3}},
       {"return fmod(-count, 3);", {-1, -2, 0, -1}},
       {"float f = minus; f %= two; int i = -seven; i %= three; return float4(f, i, 0, 0);", {-1.5, -1, 0, 0}}});
}

TEST_F(DrawnValue, LitRaisesToThePower) {
  expectValues({{"return lit(half_, half_, three);", {1, 0.5, 0.125, 1}},
                {"return lit(-half_, half_, three);", {1, 0, 0, 1}},
                {"return lit(half_, -half_, two);", {1, 0.5, 0, 1}}});
}

TEST_F(DrawnValue, AConstGlobalIsAParameterUnlessItIsStatic) {
  values_ = {{"given", {9}}, {"fixed", {9}}};
  expectValues({{"return float4(given, kept, fixed, derived);", {9, 2, 3, 18}}},
               "const float given = 1, kept = 2; static const float fixed = 3, derived = given * 2;");
}

TEST_F(DrawnValue, OperatorsOnMatricesGoComponentByComponent) {
  expectValues({{"return float4(a * b);", {5, 12, 21, 32}},
                {"float2x2 c = a; c *= b; return float4(c);", {5, 12, 21, 32}},
                {"return float4(b / a);", {5, 3, 7.0 / 3, 2}},
                {"return float4(a * two + 1 - b);", {-2, -1, 0, 1}},
                {"return float4(a > 2 ? a : -b);", {-5, -6, 3, 4}},
                {"return float4(lerp(a, b, half_));", {3, 4, 5, 6}},
                {"return float4(mul(a, b));", {19, 22, 43, 50}},
                {"return float4(any(a > 3), all(a > 3), determinant(a), transpose(a)._12);", {1, 0, -2, 3}}});
}

TEST_F(DrawnValue, ACompoundAssignmentWorksInTheWiderType) {
  expectValues({{"int i = seven; i *= 0.5; return i;", {3, 3, 3, 3}},
                {"int4 i = count; i *= half_; return i;", {0, 1, 1, 2}},
                {"int i = -three; i += half_; uint u = seven; u /= half_; return float4(i, u, 0, 0);", {-2, 14, 0, 0}},
                {"int i = 0, n[2] = {seven, 9}; n[i++] *= half_; return float4(n[0], n[1], i, 0);", {3, 9, 1, 0}},
                {"float2 f = 1; f += count; return f.xyxy;", {2, 3, 2, 3}}});
}

TEST_F(DrawnValue, ACastFillsEveryComponent) {
  expectValues({{"float3x4 z = (float3x4)0; z[0] += count; return z[0] + z[1] + z[2];", {1, 2, 3, 4}},
                {"return ((float3x4)two)[2];", {2, 2, 2, 2}},
                {"S s = (S)half_; return float4(s.m[1], s.f[1], s.i);", {0.5, 0.5, 0.5, 0}},
                {"float f[4] = (float[4])count; return float4(f[3], f[2], f[1], f[0]);", {4, 3, 2, 1}},
                {"return float4(((float3x3)m)[2], ((float4x3)m)._43);", {9, 10, 11, 15}},
                {"S s = {a, count.zw, minus}; return float4(((float4)s).w, s.f, s.i);", {4, 3, 4, -5}},
                {"float2 f[2] = {count.x, count.yz, 9}; return float4(f[1], f[0]);", {3, 9, 1, 2}},
                {"S s; float4 f; return f + s.m[1].y;", {0, 0, 0, 0}}},
               "struct S { float2x2 m; float f[2]; int i; };");
}

TEST_F(DrawnValue, MulKeepsItsMeaningWhateverThePacking) {
  expectValues({{"return mul(count, m) / 10;", {9, 10, 11, 12}},
                {"return mul(m, count) / 10;", {3, 7, 11, 15}},
                {"return mul(count.xyz, m);", {38, 44, 50, 56}},
                {"return float4(mul(count.xyz, rows), mul(count.xyz, columns));", {22, 28, 22, 28}},
                {"return float4(m._41, m._m03, m[1][2], m[three].y);", {13, 4, 7, 14}},
                {"return float4(mul(float2x1(count.xy), float1x2(count.zw)));", {3, 4, 6, 8}},
                {"return float4(mul(count, count), mul(two, count.yz), mul(count, (float4x1)m));", {30, 4, 6, 90}}},
               "row_major float3x2 rows = {1, 2, 3, 4, 5, 6}; column_major float3x2 columns = {1, 2, 3, 4, 5, 6};");
}

TEST_F(DrawnValue, OddFormsOfDirect3D9Work) {
  expectValues(
      {{"return m._m00_m11_m22_m33;", {1, 6, 11, 16}},
       {"float2x2 c = a; c._12_21 = count.wx; return float4(c);", {1, 4, 1, 4}},
       {"float x; float3 y; float4(x, y) = count; return float4(y, x);", {2, 3, 4, 1}},
       {"for (int i = 0; i < three; ++i) {} for (int j = 0; j < 2; j++) i++; return i + j;", {7, 7, 7, 7}},
       {"written += 1; list[1] = 9; return float4(written, list[three - 2], list[0], 0);", {3, 9, 4, 0}},
       {"unsigned int line = seven; float sample = 1, point = 2; return float4(line, sample, point, started);",
        {7, 1, 2, 4}},
       {"if (count - 1) return 1; return float4(normalize(minus), length(minus), 1.xx);", {-1, 5.5, 1, 1}}},
      "float written = 2, list[2] = {4, 5}; float twice(float x) { return 2 * x; } static float started = twice(two);");
}

TEST_F(DrawnValue, IntrinsicsGiveDirect3DsValues) {
  expectValues(
      {{"return float4(ldexp(half_, three), log10(two * 50), rcp(two), sign(minus) / 2);", {4, 2, 0.5, 0}},
       {"return float4(pow(minus, 2), pow(-two, 3), pow(-two * 2, half_), pow(two, three));", {30.25, -8, 2, 8}},
       {"int whole; float e, part = modf(minus, whole), f = frexp(two * 6, e); return float4(whole, part, f, e);",
        {-5, -0.5, 0.75, 4}},
       {"float2 t; sincos(half_, t.y, t.x); return float4(t, atan2(two, -two), frac(minus));",
        {0.87758, 0.47943, 2.35619, 0.5}},
       {"return float4(cross(count, count.wzy), dot(count.xy, count));", {-5, 10, -5, 5}},
       {"return float4(max(seven, 2) / 2, max(seven, two) / 2, smoothstep(0, two, half_), step(two, 2));",
        {3, 3.5, 0.15625, 1}},
       {"return D3DCOLORtoUBYTE4(count / 255);", {3, 2, 1, 4}},
       {"return float4(-seven >> 1, uint(seven) << 2 ^ 1, ~three, (seven > 2) + true);", {-4, 29, -4, 2}}});
}

TEST_F(DrawnValue, CallsChooseAnOverloadAndConvertBothWays) {
  expectValues(
      {{"return float4(kind(seven), kind(two), kind(count.xy), kind(count));", {1, 2, 3, 3}},
       {"int i; float2 f; give(i); give(f); return float4(i, f, 0);", {1, 1.5, 2, 0}},
       {"return float4(plus(two), plus(two, 1), lerp(two, 4), lerp(two, 4, half_));", {12, 3, 6, 3}},
       {"switch (three) { case 1: return 1; case 3: case 4: return 2; default: break; } return 3;", {2, 2, 2, 2}},
       {"int n = 0; bool t = two < 0 && ++n > 0; return n;", {1, 1, 1, 1}}},
      "int kind(int x) { return 1; } int kind(float x) { return 2; } int kind(float2 x) { return 3; }"
      "void give(out float3 f) { f = float3(1.5, 2, 3); } float plus(float x, float y = 10) { return x + y; }"
      "float lerp(float x, float y) { return x + y; }");
}

TEST_F(DrawnValue, ConstantsOfAnyPackingArrive) {
  values_ = {{"lights", {1, 2, 3, 4, 1, 5, 6, 7, 8, 0}}, {"big", {4000000001}}};
  expectValues({{"return float4(first, second);", {1, 2, 3, 4}},
                {"return float4(lights[three - 2].color, lights[0].size);", {6, 7, 8, 1}},
                {"return float4(lights[0].on, lights[1].on, big % 10, total(lights));", {1, 0, 1, 6}},
                {"return float4(grid[1][three - 1], grid[three - 3][1], flags);", {6, 2, 0, 1}}},
               "cbuffer Packed : register(b3) { float first : packoffset(c0) = 1; float3 second = {2, 3, 4}; }"
               "struct Light { float size; float3 color; bool on; }; Light lights[2]; uint big;"
               "int grid[2][3] = {1, 2, 3, 4, 5, 6}; bool2 flags = {false, true};"
               "float total(Light all[2]) { return all[0].size + all[1].size; }");
}

}  // namespace
}  // namespace tercet::test
