#include <tercet/world/tweens.h>

#include <cmath>
#include <numbers>

namespace tercet {
namespace {

// In the order of Ease, where each has three forms.
enum class EaseCurve : std::uint8_t { Sine, Quad, Cubic, Expo, Back, Elastic, Bounce };

// A ball that is dropped from 1 and keeps half its speed at each of three bounces.
float bouncingHeight(float share) {
  float time = share * 2.75f, halfArc = 1;
  while (time > halfArc && halfArc > 0.2f) {
    time -= halfArc * 1.5f;
    halfArc /= 2;
  }
  return halfArc * halfArc - time * time;
}

float easedIn(EaseCurve curve, float t) {
  constexpr float kTurn = 2 * std::numbers::pi_v<float>;
  constexpr float kPullBack = 1.70158f;  // takes it a tenth of the way back
  const auto growth = [t] { return (std::exp2(10 * t) - 1) / 1023; };
  switch (curve) {
    case EaseCurve::Sine: return 1 - std::cos(t * kTurn / 4);
    case EaseCurve::Quad: return t * t;
    case EaseCurve::Cubic: return t * t * t;
    case EaseCurve::Expo: return growth();
    case EaseCurve::Back: return t * t * (t + kPullBack * (t - 1));
    case EaseCurve::Elastic: return growth() * std::cos((1 - t) * kTurn / 0.3f);
    case EaseCurve::Bounce: return bouncingHeight(1 - t);
  }
  return t;
}

}  // namespace

float eased(Ease ease, float progress) {
  if (!(progress > 0)) return 0;
  if (progress >= 1) return 1;
  if (ease == Ease::Linear) return progress;
  const int index = static_cast<int>(ease) - 1;
  const auto curve = static_cast<EaseCurve>(index / 3);
  if (index % 3 == 0) return easedIn(curve, progress);
  if (index % 3 == 1) return 1 - easedIn(curve, 1 - progress);
  return progress < 0.5f ? easedIn(curve, 2 * progress) / 2 : 1 - easedIn(curve, 2 - 2 * progress) / 2;
}

}  // namespace tercet
