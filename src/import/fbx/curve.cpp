#include "import/fbx/curve.h"

#include <bit>
#include <cmath>
#include <limits>

namespace tercet::detail::fbx {
namespace {

// Bits of KeyAttrFlags. They describe the segment that starts at the key; 0x100 has a meaning for each interpolation.
enum KeyFlag : std::uint32_t {
  kConstant = 0x2,
  kLinear = 0x4,
  kCubic = 0x8,
  kTakesNextValue = 0x100,
  kAutomatic = 0x100,
  kTcb = 0x200,
  kUserTangent = 0x400,
  kClamped = 0x1000,
  kTimeIndependent = 0x2000,
  kNeverOvershoots = 0x4000,
  kWeightedOut = 0x0100'0000,
  kWeightedNextIn = 0x0200'0000,
  kHasVelocity = 0x3000'0000,
};

std::uint32_t bitsOf(double whole) {
  return static_cast<std::uint32_t>(static_cast<std::int64_t>(std::isnan(whole) ? 0 : std::clamp(whole, -5e9, 5e9)));
}

double unpackWeight(std::uint32_t bits) { return std::min((bits & 0xffff) / 9999.0, 1.0); }

double bezier(double a, double b, double c, double d, double u) {
  const double v = 1 - u;
  return v * v * (v * a + 3 * u * b) + u * u * (3 * v * c + u * d);
}

// Where a weighted segment has covered `share` of its time. Weights within [0, 1] keep time rising.
double parameterAt(double share, double weightOut, double weightIn) {
  double low = 0, high = 1;
  for (int step = 0; step < 32; ++step) {
    const double middle = (low + high) / 2;
    (bezier(0, weightOut, 1 - weightIn, 1, middle) < share ? low : high) = middle;
  }
  return (low + high) / 2;
}

}  // namespace

Curve::Curve(const Object& source, Document& document) {
  const std::vector<double> times = document.finiteNumbers(source["KeyTime"]);
  const std::vector<double> values = document.finiteNumbers(source["KeyValueFloat"]);
  if (times.size() != values.size()) {
    refuseAt(*source.record, "a curve has {} times but {} values", times.size(), values.size());
  }
  if (!std::ranges::is_sorted(times)) refuseAt(*source.record, "a curve has its keys out of order");
  if (times.empty()) return;
  if (std::max(-times.front(), times.back()) > kMaxSeconds * document.ticksPerSecond()) {
    refuseAt(*source.record, "a curve has a key beyond the limit of {} seconds", kMaxSeconds);
  }
  document.baking.spend(times.size());
  keys_.reserve(times.size());
  for (std::size_t i = 0; i < times.size(); ++i) keys_.push_back({std::round(times[i]), values[i], kLinear});
  readAttributes(source, document);
  if (end() > start()) {
    before_ = readExtrapolation(source["Pre-Extrapolation"], document);
    after_ = readExtrapolation(source["Post-Extrapolation"], document);
  }
  classify();
}

Curve::Extrapolation Curve::readExtrapolation(const Record& record, Document& document) {
  const Record& type = record["Type"];
  const std::int64_t letter = type.text().empty() ? type.integer(0, 'C') : type.text()[0];
  if (letter != 'C' && letter != 'R' && letter != 'M' && letter != 'K' && letter != 'A') {
    document.warn("a curve has an unknown kind of extrapolation; it holds its value instead");
    return {};
  }
  const double repeats = std::floor(record["Repetition"].number(0, -1));
  if (repeats == 0 && letter != 'K') return {};
  return {static_cast<Extrapolation::Mode>(letter), repeats < 0 ? std::numeric_limits<double>::infinity() : repeats};
}

// A run of keys shares its flags and four floats: the slope out, the next key's slope in, two weights packed into
// one, and two velocities. From FBX 7.2, text files print the floats' bits as integers.
void Curve::readAttributes(const Object& source, Document& document) {
  const std::vector<double> flags = document.finiteNumbers(source["KeyAttrFlags"]);
  const std::vector<double> data = document.numbers(source["KeyAttrDataFloat"]);
  const std::vector<double> runs = document.finiteNumbers(source["KeyAttrRefCount"]);
  if (runs.size() != flags.size() || data.size() != flags.size() * 4) {
    refuseAt(*source.record, "a curve's key attributes differ in length");
  }
  const bool asBits = !document.binary() && document.version() >= 7200;
  const auto word = [&](std::size_t i) {
    return asBits ? bitsOf(data[i]) : std::bit_cast<std::uint32_t>(static_cast<float>(data[i]));
  };
  const auto real = [&](std::size_t i) {
    const auto number = std::bit_cast<float>(word(i));
    return std::isfinite(number) ? double{number} : 0;
  };

  std::size_t index = 0;
  for (std::size_t run = 0; run < runs.size(); ++run) {
    const std::size_t at = run * 4;
    const std::uint32_t bits = bitsOf(flags[run]);
    if ((bits & kHasVelocity) && word(at + 3) != 0) document.warn("the velocity of a key's tangent is ignored");
    for (std::uint32_t left = bitsOf(runs[run]); left > 0 && index < keys_.size(); --left, ++index) {
      Key& key = keys_[index];
      key.flags = bits;
      key.out.slope = real(at) / document.ticksPerSecond();
      if (bits & kWeightedOut) key.out.weight = unpackWeight(word(at + 2));
      if (index + 1 < keys_.size()) {
        Tangent& nextIn = keys_[index + 1].in;
        nextIn.slope = real(at + 1) / document.ticksPerSecond();
        if (bits & kWeightedNextIn) nextIn.weight = unpackWeight(word(at + 2) >> 16);
      }
      if ((bits & kCubic) && (bits & kTcb)) solveTcb(index, {real(at), real(at + 1), real(at + 2)});
      if ((bits & kCubic) && (bits & (kAutomatic | kTcb | kUserTangent)) == kAutomatic) solveAutomatic(index);
    }
  }
  if (!runs.empty() && index < keys_.size()) refuseAt(*source.record, "a curve has keys without attributes");
}

double Curve::chordSlope(std::size_t segment) const {
  const Key &from = keys_[segment], &to = keys_[segment + 1];
  return to.time > from.time ? (to.value - from.value) / (to.time - from.time) : 0;
}

// The file does not store automatic slopes: they follow from the neighbouring keys.
void Curve::solveAutomatic(std::size_t index) {
  Key& key = keys_[index];
  double slope = 0;
  if (index > 0 && index + 1 < keys_.size()) {
    const double left = chordSlope(index - 1), right = chordSlope(index);
    const double span = keys_[index + 1].time - keys_[index - 1].time;
    const double share = span > 0 ? (key.time - keys_[index - 1].time) / span : 0;
    slope = key.flags & kTimeIndependent ? left * share + right * (1 - share) : (left + right) / 2;
    if ((key.flags & kClamped) && (left == 0 || right == 0)) slope = 0;
    if (key.flags & kNeverOvershoots) {
      const double steepest =
          std::min(std::abs(left) / std::max(key.in.weight, 1e-4), std::abs(right) / std::max(key.out.weight, 1e-4));
      slope = left * right > 0 ? std::copysign(std::min(std::abs(slope), steepest), slope) : 0;
    }
  } else if (keys_.size() > 1 && !(key.flags & kNeverOvershoots)) {
    slope = chordSlope(index == 0 ? 0 : index - 1);
  }
  key.in.slope = key.out.slope = slope;
}

// Kochanek and Bartels's tension, continuity and bias.
void Curve::solveTcb(std::size_t index, glm::dvec3 tcb) {
  if (keys_.size() < 2) return;
  const double half = (1 - tcb.x) / 2;
  const double left = half * (1 + tcb.z) * chordSlope(index == 0 ? 0 : index - 1);
  const double right = half * (1 - tcb.z) * chordSlope(std::min(index, keys_.size() - 2));
  keys_[index].in.slope = left * (1 - tcb.y) + right * (1 + tcb.y);
  keys_[index].out.slope = left * (1 + tcb.y) + right * (1 - tcb.y);
}

void Curve::classify() {
  // Baking leaves noise in the last digits of a number that never changes.
  const double noise = 1e-6 * std::abs(keys_[0].value);
  jumps_ = before_.mode == Extrapolation::Repeat || after_.mode == Extrapolation::Repeat;
  for (std::size_t i = 0; i + 1 < keys_.size(); ++i) {
    const Key &from = keys_[i], &to = keys_[i + 1];
    const double swing = (std::abs(from.out.slope) + std::abs(to.in.slope)) * (to.time - from.time) / 8;
    moves_ |= std::abs(to.value - keys_[0].value) > noise || ((from.flags & kCubic) && swing > noise);
    jumps_ |= (from.flags & kConstant) || from.time == to.time;
  }
}

double Curve::at(double time) const {
  if (!moves_) return keys_[0].value;
  return time < start() || time > end() ? beyond(time) : within(time);
}

double Curve::within(double time) const {
  const auto next =
      std::upper_bound(keys_.begin(), keys_.end(), time, [](double t, const Key& key) { return t < key.time; });
  if (next == keys_.begin()) return next->value;
  const Key& from = *(next - 1);
  if (next == keys_.end() || time == from.time) return from.value;
  if (from.flags & kConstant) return from.flags & kTakesNextValue ? next->value : from.value;

  const double span = next->time - from.time, share = (time - from.time) / span;
  if (!(from.flags & kCubic)) return from.value + (next->value - from.value) * share;
  const bool weighted = from.flags & (kWeightedOut | kWeightedNextIn);
  return bezier(from.value, from.value + from.out.slope * from.out.weight * span,
                next->value - next->in.slope * next->in.weight * span, next->value,
                weighted ? parameterAt(share, from.out.weight, next->in.weight) : share);
}

double Curve::endSlope(bool atStart) const {
  const std::size_t segment = atStart ? 0 : keys_.size() - 2;
  if (keys_[segment].flags & kConstant) return 0;
  if (!(keys_[segment].flags & kCubic)) return chordSlope(segment);
  return atStart ? keys_.front().out.slope : keys_.back().in.slope;
}

double Curve::beyond(double time) const {
  const bool early = time < start();
  const Extrapolation& rule = early ? before_ : after_;
  const Key& edge = early ? keys_.front() : keys_.back();
  if (rule.mode == Extrapolation::Constant) return edge.value;
  if (rule.mode == Extrapolation::KeepSlope) return edge.value + endSlope(early) * (time - edge.time);

  const double period = end() - start();
  const double cycle = early ? std::max(std::floor((time - start()) / period), -rule.repeats)
                             : std::min(std::floor((time - start()) / period), rule.repeats);
  const double phase = std::clamp(time - start() - cycle * period, 0.0, period);
  if (rule.mode == Extrapolation::Mirror && std::fmod(cycle, 2) != 0) return within(end() - phase);
  const double offset = rule.mode == Extrapolation::RepeatWithOffset ? keys_.back().value - keys_.front().value : 0;
  return within(start() + phase) + cycle * offset;
}

std::vector<double> Curve::keyTimes(double from, double to, Budget& budget) const {
  const double period = end() - start();
  const auto cycles = [&](const Extrapolation& rule, double reach) -> std::int64_t {
    if (reach <= 0 || rule.mode == Extrapolation::Constant || rule.mode == Extrapolation::KeepSlope) return 0;
    return static_cast<std::int64_t>(std::min(std::ceil(reach / period), rule.repeats));
  };
  const std::int64_t first = -cycles(before_, start() - from), last = cycles(after_, to - end());
  const double count = static_cast<double>(last - first + 1) * static_cast<double>(keys_.size());
  budget.spend(static_cast<std::uint64_t>(std::min(count * (last > first ? 16 : 1), 1e18)));

  std::vector<double> times;
  for (std::int64_t cycle = first; cycle <= last; ++cycle) {
    const bool mirrored = cycle % 2 != 0 && (cycle < 0 ? before_ : after_).mode == Extrapolation::Mirror;
    for (const Key& key : keys_) {
      const double time = (mirrored ? start() + end() - key.time : key.time) + static_cast<double>(cycle) * period;
      if (time >= from && time <= to) times.push_back(time);
    }
  }
  return times;
}

}  // namespace tercet::detail::fbx
