#include "effects/fx/intrinsic_table.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace tercet::detail::fx {
namespace {

using Components = const double*;
using enum Rule;

double limited(double x, double least, double most) { return std::fmin(std::fmax(x, least), most); }
double inverseOf(double x) { return x == 0 ? HUGE_VAL : 1 / x; }

double smoothStep(Components a) {
  const double t = limited((a[2] - a[0]) * inverseOf(a[1] - a[0]), 0, 1);
  return t * t * (3 - 2 * t);
}

// pow() takes the size of its base, as Direct3D 9 hardware does; files rely on getting no NaN from it.
constexpr Intrinsic kIntrinsics[] = {
    {"abs", 1, Same, [](Components a) { return std::abs(a[0]); }},
    {"acos", 1, Floats, [](Components a) { return std::acos(a[0]); }},
    {"asin", 1, Floats, [](Components a) { return std::asin(a[0]); }},
    {"atan", 1, Floats, [](Components a) { return std::atan(a[0]); }},
    {"atan2", 2, Floats, [](Components a) { return std::atan2(a[0], a[1]); }},
    {"ceil", 1, Floats, [](Components a) { return std::ceil(a[0]); }},
    {"clamp", 3, Same, [](Components a) { return limited(a[0], a[1], a[2]); }},
    {"cos", 1, Floats, [](Components a) { return std::cos(a[0]); }},
    {"cosh", 1, Floats, [](Components a) { return std::cosh(a[0]); }},
    {"countbits", 1, Whole},
    {"ddx"},
    {"ddx_coarse"},
    {"ddx_fine"},
    {"ddy"},
    {"ddy_coarse"},
    {"ddy_fine"},
    {"degrees", 1, Floats, [](Components a) { return a[0] * 180 / std::numbers::pi; }},
    {"distance", 2, ToScalar, nullptr, "", "abs($0 - $1)"},
    {"dot", 2, ToScalar, nullptr, "", "($0 * $1)"},
    {"exp", 1, Floats, [](Components a) { return std::exp(a[0]); }},
    {"exp2", 1, Floats, [](Components a) { return std::exp2(a[0]); }},
    {"f16tof32", 1, FromBits},
    {"f32tof16", 1, ToBits},
    {"faceforward", 3, Vectors, nullptr, "", "($1 * $2 < 0.0 ? $0 : -$0)"},
    {"firstbithigh", 1, Whole},
    {"firstbitlow", 1, Whole},
    {"floor", 1, Floats, [](Components a) { return std::floor(a[0]); }},
    {"fma", 3, Floats, [](Components a) { return a[0] * a[1] + a[2]; }, "($0 * $1 + $2)"},
    {"fmod", 2, Floats, [](Components a) { return std::fmod(a[0], a[1]); }, "($0 % $1)"},
    {"frac", 1, Floats, [](Components a) { return a[0] - std::floor(a[0]); }},
    {"fwidth"},
    {"isfinite", 1, ToBool, [](Components a) { return 1.0 * std::isfinite(a[0]); }, "(abs($0) <= ($T)3.40282347e38)"},
    {"isinf", 1, ToBool, [](Components a) { return 1.0 * std::isinf(a[0]); }},
    {"isnan", 1, ToBool, [](Components a) { return 1.0 * std::isnan(a[0]); }},
    {"ldexp", 2, Floats, [](Components a) { return a[0] * std::exp2(a[1]); }, "($0 * exp2($1))"},
    {"length", 1, ToScalar, nullptr, "", "abs($0)"},
    {"lerp", 3, Floats, [](Components a) { return a[0] + (a[1] - a[0]) * a[2]; }},
    {"log", 1, Floats, [](Components a) { return std::log(a[0]); }},
    {"log10", 1, Floats, [](Components a) { return std::log10(a[0]); }, "(log2($0) * 0.301029996)"},
    {"log2", 1, Floats, [](Components a) { return std::log2(a[0]); }},
    {"mad", 3, Same, [](Components a) { return a[0] * a[1] + a[2]; }, "($0 * $1 + $2)"},
    {"max", 2, Same, [](Components a) { return std::fmax(a[0], a[1]); }},
    {"min", 2, Same, [](Components a) { return std::fmin(a[0], a[1]); }},
    {"normalize", 1, Vectors, nullptr, "", "($0 / abs($0))"},
    {"pow", 2, Floats, [](Components a) { return std::pow(std::abs(a[0]), a[1]); }, "pow(abs($0), $1)"},
    {"radians", 1, Floats, [](Components a) { return a[0] * std::numbers::pi / 180; }},
    {"rcp", 1, Floats, [](Components a) { return inverseOf(a[0]); }, "(($T)1.0 / $0)"},
    {"reflect", 2, Vectors, nullptr, "", "($0 - 2.0 * $0 * $1 * $1)"},
    {"reversebits", 1, Whole},
    {"round", 1, Floats, [](Components a) { return std::nearbyint(a[0]); }},
    {"rsqrt", 1, Floats, [](Components a) { return inverseOf(std::sqrt(a[0])); }},
    {"saturate", 1, Floats, [](Components a) { return limited(a[0], 0, 1); }},
    {"sign", 1, ToInt, [](Components a) { return 1.0 * ((a[0] > 0) - (a[0] < 0)); }, "$R(sign($0))"},
    {"sin", 1, Floats, [](Components a) { return std::sin(a[0]); }},
    {"sinh", 1, Floats, [](Components a) { return std::sinh(a[0]); }},
    {"smoothstep", 3, Floats, smoothStep},
    {"sqrt", 1, Floats, [](Components a) { return std::sqrt(a[0]); }},
    {"step", 2, Floats, [](Components a) { return 1.0 * (a[1] >= a[0]); }},
    {"tan", 1, Floats, [](Components a) { return std::tan(a[0]); }},
    {"tanh", 1, Floats, [](Components a) { return std::tanh(a[0]); }},
    {"trunc", 1, Floats, [](Components a) { return std::trunc(a[0]); }},
};

}  // namespace

const Intrinsic* findIntrinsic(std::string_view name) {
  const Intrinsic* found = std::ranges::find(kIntrinsics, name, &Intrinsic::name);
  return found == std::end(kIntrinsics) ? nullptr : found;
}

}  // namespace tercet::detail::fx
