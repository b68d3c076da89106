// Each of the 24 matrices, read back from pixels, against Direct3D's own formulas in doubles.
#include <cmath>

#include "core/text.h"
#include "effects/effect_studio.h"

namespace tercet::test {
namespace {

// For row vectors, as in Direct3D's documentation. It shares nothing with the engine.
using Rows = std::array<std::array<double, 4>, 4>;

Rows product(const Rows& a, const Rows& b) {
  Rows c{};
  for (std::size_t i = 0; i < 64; ++i) c[i / 16][i / 4 % 4] += a[i / 16][i % 4] * b[i % 4][i / 4 % 4];
  return c;
}

Rows transposed(const Rows& a) {
  Rows t{};
  for (std::size_t i = 0; i < 16; ++i) t[i / 4][i % 4] = a[i % 4][i / 4];
  return t;
}

// Gauss and Jordan's method.
Rows inverted(Rows a) {
  Rows b{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};
  for (std::size_t column = 0; column < 4; ++column) {
    for (std::size_t row = column + 1; row < 4; ++row) {
      if (std::abs(a[row][column]) <= std::abs(a[column][column])) continue;
      std::swap(a[row], a[column]);
      std::swap(b[row], b[column]);
    }
    for (std::size_t row = 0; row < 4; ++row) {
      const double share = (a[row][column] - (row == column ? 1 : 0)) / a[column][column];
      for (std::size_t i = 0; i < 4; ++i) {
        b[row][i] -= share * b[column][i];
        a[row][i] -= share * a[column][i];
      }
    }
  }
  return b;
}

Rows lookAt(glm::dvec3 eye, glm::dvec3 target, bool rightHanded) {
  const glm::dvec3 forward = glm::normalize(target - eye), x = glm::normalize(glm::cross(forward, {0, 1, 0}));
  const glm::dvec3 y = glm::cross(x, forward), z = rightHanded ? -forward : forward;
  return {{{x.x, y.x, z.x, 0},
           {x.y, y.y, z.y, 0},
           {x.z, y.z, z.z, 0},
           {-glm::dot(x, eye), -glm::dot(y, eye), -glm::dot(z, eye), 1}}};
}

Rows perspective(double fieldOfView, double aspect, double nearest, double farthest, bool rightHanded) {
  const double y = 1 / std::tan(fieldOfView / 2), q = farthest / (farthest - nearest), side = rightHanded ? -1 : 1;
  return {{{y / aspect, 0, 0, 0}, {0, y, 0, 0}, {0, 0, q * side, side}, {0, 0, -nearest * q, 0}}};
}

constexpr std::string_view kSpaces[] = {"World",     "View",           "Projection",
                                        "WorldView", "ViewProjection", "WorldViewProjection"};
constexpr std::string_view kForms[] = {"", "Inverse", "Transpose", "InverseTranspose"};

// It fills the viewport. Row n of the picture has the 16 numbers of matrix n, each in 24 bits from -32 to 32.
std::string matrixShower(std::string (*spell)(std::string_view)) {
  std::string variables, inPixel;
  for (std::size_t n = 0; n < 24; ++n) {
    variables += fmt::format("{} float4x4 m{} : {};\n", n % 3 == 0 ? "row_major" : "", n,
                             spell(fmt::format("{}{}", kSpaces[n / 4], kForms[n % 4])));
    inPixel += fmt::format("if (cell.y == {0}) m = m{0};\n", n);
  }
  return variables + R"(
    void cover(inout float4 position : POSITION, out float4 corner : TEXCOORD0) {
      corner = mul(position, m20) - mul(m22, position);  // the same matrix twice, in this stage too
      position = float4(position.xy, 0.5, 1);
    }
    float4 show(float2 cell : VPOS, float4 corner : TEXCOORD0) : COLOR {
      float4x4 m = m0;)" +
         inPixel + R"(
      float4 row = mul(float4(floor(cell.x / 4) == float4(0, 1, 2, 3)), m);
      float number = dot(row, float4(fmod(cell.x, 4) == float4(0, 1, 2, 3))) + length(corner);
      float whole = floor((number + 32) * 262144);
      return float4(floor(whole / 65536), fmod(floor(whole / 256), 256), fmod(whole, 256), 255) / 255;
    }
    technique T { pass { VertexShader = compile vs_3_0 cover(); PixelShader = compile ps_3_0 show(); } })";
}

class Matrices : public EffectStudio {
 protected:
  void check(const EffectPtr& effect, bool rightHanded) {
    const Vec3 eye(3, 2, 5), target(0.5f, -0.25f, 0);
    world.camera()->setPerspective(0.9f, 0.5f, 20);
    world.camera()->setViewport({.size = {1, 0.5f}});
    world.camera()->teleport(eye, lookRotation(target - eye));
    const Ref<WorldObject> parent = world.spawn(), object = add({squareMesh, effect});
    parent->setScale({2, 0.5f, 1.25f});
    parent->attach(object, {0.25f, -1, 0.5f});
    object->setRotation(axisAngle(kUp, 0.6f));
    object->setScale({0.75f, 3, 1.5f});
    shoot();

    const double c = std::cos(0.6), s = std::sin(0.6);
    const Rows own{{{0.75 * c, 0, -0.75 * s, 0}, {0, 3, 0, 0}, {1.5 * s, 0, 1.5 * c, 0}, {0.25, -1, 0.5, 1}}};
    const Rows w = product(own, {{{2, 0, 0, 0}, {0, 0.5, 0, 0}, {0, 0, 1.25, 0}, {0, 0, 0, 1}}});
    const Rows v = lookAt(eye, target, rightHanded), p = perspective(0.9, 2, 0.5, 20, rightHanded);
    const Rows plain[] = {w, v, p, product(w, v), product(v, p), product(product(w, v), p)};
    for (std::size_t n = 0; n < 24; ++n) {
      Rows wanted = n % 2 == 1 ? inverted(plain[n / 4]) : plain[n / 4];
      if (n % 4 >= 2) wanted = transposed(wanted);
      for (std::size_t i = 0; i < 16; ++i) {
        const Pixel pixel = picture.at(static_cast<int>(i), static_cast<int>(n));
        EXPECT_NEAR((pixel.r * 65536.0 + pixel.g * 256.0 + pixel.b) / 262144 - 32, wanted[i / 4][i % 4], 2e-4)
            << kSpaces[n / 4] << kForms[n % 4] << "._" << i / 4 + 1 << i % 4 + 1;
      }
    }
  }
};

TEST_F(Matrices, AreDirect3dsUnderANonUniformScale) {
  check(effectOf(matrixShower([](std::string_view name) { return std::string(name); })), false);
}

TEST_F(Matrices, AreXnasWithARightHandedViewAndInAnyLetterCase) {
  const auto inSmallLetters = [](std::string_view name) { return detail::folded(name); };
  check(effectOf(matrixShower(inSmallLetters), {.rightHandedView = true}), true);
}

TEST_F(Matrices, FitSmallerTypes) {
  const Ref<WorldObject> object = add(
      {squareMesh, effectOf(flatEffect("float4x3 a : WORLD; float3x4 b : WORLD; float3x3 c : WORLDINVERSETRANSPOSE;",
                                       "float4(mul(float4(1, 0, 0, 1), a).x / 4, mul(b, float4(0, 1, 0, 1)).y / 4, "
                                       "mul(float3(1, 0, 0), c).x, 1)"))},
      {1, -2, 0});
  object->setScale({2, 3, 1});
  shoot();
  EXPECT_TRUE(shows(at(1, -2), {0.75f, 0.25f, 0.5f}));
}

TEST_F(Matrices, AFileWithNoWorldMatrixIsGivenVerticesInTheWorld) {
  add({squareMesh, effectOf(R"(
    float4x4 matViewProjection;
    float4 place(float4 position : POSITION) : POSITION { return mul(position, matViewProjection); }
    float4 paint() : COLOR { return float4(0, 1, 0, 1); }
    technique T { pass { VertexShader = compile vs_2_0 place(); PixelShader = compile ps_2_0 paint(); } })")},
      {2, 2, 0});
  shoot();
  EXPECT_TRUE(shows(at(2, 2), kGreen));
  EXPECT_EQ(count(kGreen), kCardPixels);
}

}  // namespace
}  // namespace tercet::test
