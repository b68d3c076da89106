#include "import/fbx/baker.h"

#include <cmath>

#include "import/fbx/space.h"

namespace tercet::detail::fbx {
namespace {

// In radians, or as a share of a track's size.
constexpr double kErrorBetweenFrames = 5e-4;
constexpr double kErrorOnFrames = 2e-5;

constexpr int kMaxHalvings = 6;
constexpr double kMarginSeconds = 60;  // how far outside its take a track may reach

using Numbers = std::span<const double>;

double framesPerSecond(const Properties& settings) {
  constexpr double kNtsc = 1000.0 / 1001;
  constexpr double kTimeModes[] = {30, 120, 100,  60,         50, 48, 30, 30,         30 * kNtsc, 30 * kNtsc,
                                   25, 24,  1000, 24 * kNtsc, 0,  96, 72, 60 * kNtsc, 120 * kNtsc};
  const std::int64_t mode = settings.integer("TimeMode");
  double rate = mode >= 0 && mode < std::ssize(kTimeModes) ? kTimeModes[mode] : 0;
  if (rate == 0) rate = settings.number("CustomFrameRate");
  return rate >= 1 && rate <= 240 ? rate : 30;
}

glm::dquat quaternionIn(Numbers xyzw) { return {xyzw[3], xyzw[0], xyzw[1], xyzw[2]}; }

// How far `truth` lies from what is played at `share` of the way between two keys.
double strayOf(const TrackShape& shape, Numbers from, Numbers to, double share, Numbers truth) {
  if (shape.property == AnimationTrack::Property::Rotation) {
    const glm::dquat played = glm::slerp(quaternionIn(from), quaternionIn(to), share), wanted = quaternionIn(truth);
    return 2 * glm::length(played + (glm::dot(played, wanted) < 0 ? wanted : -wanted));
  }
  const bool relative = shape.property == AnimationTrack::Property::Scale;
  double worst = 0;
  for (std::size_t i = 0; i < truth.size(); ++i) {
    const double size = relative ? std::max(std::abs(truth[i]), shape.size) : shape.size;
    worst = std::max(worst, std::abs(from[i] + (to[i] - from[i]) * share - truth[i]) / size);
  }
  return worst;
}

struct Moment {
  double time = 0;
  int side = 0;  // -1 or 1 for the tick before or after a key at which a curve may jump
};

class Samples {
 public:
  Samples(std::span<const TrackShape> shapes, TrackFunction function, std::size_t inputs, Document& document)
      : shapes_(shapes), function_(function), document_(document) {
    for (const TrackShape& shape : shapes) width_ += shape.width;
    cost_ = 1 + width_ / 4 + inputs;
  }

  void take(std::span<const Moment> moments) {
    constexpr std::uint64_t kEvaluationsPerMoment = 3;
    document_.baking.spend(moments.size() * kEvaluationsPerMoment * cost_);
    for (const Moment& moment : moments) {
      const std::vector<double> values = evaluate(moment.time);
      if (!moments_.empty()) refine(moment.time, values, 0);
      append(moment, values);
    }
  }

  // The fewest keys that a greedy search finds. It doubles its stride, so a long straight run costs n log n.
  std::vector<std::size_t> neededKeys(const TrackShape& shape, std::size_t offset) const {
    const std::size_t last = moments_.size() - 1;
    if (holds(shape, offset, valuesOf(0, shape, offset))) return {0};
    std::vector<std::size_t> keys{0};
    while (keys.back() < last) {
      const std::size_t from = keys.back();
      std::size_t good = from + 1, bad = last + 1;
      while (bad - good > 1) {
        const std::size_t tried = bad > last ? std::min(good + (good - from), last) : (good + bad) / 2;
        (implies(shape, offset, from, tried) ? good : bad) = tried;
      }
      keys.push_back(good);
    }
    return keys;
  }

  bool holds(const TrackShape& shape, std::size_t offset, Numbers value) const {
    for (std::size_t i = 0; i < moments_.size(); ++i) {
      if (!(strayOf(shape, value, value, 0, valuesOf(i, shape, offset)) <= kErrorOnFrames)) return false;
    }
    return true;
  }

  AnimationTrack track(const TrackShape& shape, std::size_t offset) const {
    const std::vector<std::size_t> keys = neededKeys(shape, offset);
    AnimationTrack made{.property = shape.property};
    made.times.reserve(keys.size());
    made.values.reserve(keys.size() * shape.width);
    double sign = 1;
    for (std::size_t i = 0; i < keys.size(); ++i) {
      const float time = secondsOf(moments_[keys[i]]);
      made.times.push_back(i == 0 ? time : std::max(time, made.times.back()));
      const Numbers values = valuesOf(keys[i], shape, offset);
      if (i > 0 && shape.property == AnimationTrack::Property::Rotation &&
          glm::dot(quaternionIn(values), quaternionIn(valuesOf(keys[i - 1], shape, offset))) < 0) {
        sign = -sign;
      }
      for (const double value : values) made.values.push_back(narrow(value * sign));
    }
    return made;
  }

 private:
  std::vector<double> evaluate(double time) const {
    std::vector<double> values(width_);
    function_(time, values);
    return values;
  }

  void append(Moment moment, Numbers values) {
    document_.trackNumbers.spend(width_);
    moments_.push_back(moment);
    values_.insert(values_.end(), values.begin(), values.end());
  }

  Numbers valuesOf(std::size_t sample, const TrackShape& shape, std::size_t offset) const {
    return Numbers(values_).subspan(sample * width_ + offset, shape.width);
  }

  // Adds what is needed between the last sample and the next.
  void refine(double nextTime, Numbers next, int halvings) {
    const double time = moments_.back().time;
    if (halvings == kMaxHalvings || nextTime - time < 8) return;

    // Not the middle, where an S-shaped curve meets its chord and a whole turn looks like none.
    if (!strays(nextTime, next, 0.29) && !strays(nextTime, next, 0.71)) return;
    document_.baking.spend(5 * cost_);
    const double middle = std::round((time + nextTime) / 2);
    const std::vector<double> values = evaluate(middle);
    refine(middle, values, halvings + 1);
    append({middle}, values);
    refine(nextTime, next, halvings + 1);
  }

  bool strays(double nextTime, Numbers next, double share) const {
    constexpr double kShareOfPeak = 0.75;  // of a parabola's error that shows this far from its middle, and some slack
    const std::vector<double> truth = evaluate(glm::mix(moments_.back().time, nextTime, share));
    std::size_t offset = 0;
    for (const TrackShape& shape : shapes_) {
      const double stray =
          strayOf(shape, valuesOf(moments_.size() - 1, shape, offset), next.subspan(offset, shape.width), share,
                  Numbers(truth).subspan(offset, shape.width));
      if (stray > kErrorBetweenFrames * kShareOfPeak) return true;
      offset += shape.width;
    }
    return false;
  }

  bool implies(const TrackShape& shape, std::size_t offset, std::size_t from, std::size_t to) const {
    const Numbers first = valuesOf(from, shape, offset), last = valuesOf(to, shape, offset);

    // Near half a turn, rounding would decide which way round is played.
    const bool turns = shape.property == AnimationTrack::Property::Rotation;
    if (turns && std::abs(glm::dot(quaternionIn(first), quaternionIn(last))) < 0.3) return false;
    for (std::size_t i = from + 1; i < to; ++i) {
      const double share = (moments_[i].time - moments_[from].time) / (moments_[to].time - moments_[from].time);
      if (strayOf(shape, first, last, share, valuesOf(i, shape, offset)) > kErrorOnFrames) return false;
    }
    return true;
  }

  // A tick is less than a float can tell, so the two sides of a jump are put one float apart.
  float secondsOf(Moment moment) const {
    const auto seconds = static_cast<float>((moment.time - moment.side) / document_.ticksPerSecond());
    const auto side = static_cast<float>(moment.side);
    return seconds == 0 ? side * 1e-9f : std::nextafter(seconds, seconds + side);
  }

  std::span<const TrackShape> shapes_;
  TrackFunction function_;
  Document& document_;
  std::size_t width_ = 0;
  std::uint64_t cost_ = 0;  // of one evaluation
  std::vector<Moment> moments_;
  std::vector<double> values_;
};

std::vector<Moment> momentsOf(std::span<const Curve* const> curves, double from, double to, double frame,
                              Budget& budget) {
  constexpr double kCostOfAFrame = 8;
  budget.spend(static_cast<std::uint64_t>(kCostOfAFrame * (to - from) / frame));
  std::vector<Moment> moments{{from}, {to}};
  for (auto number = static_cast<std::int64_t>(std::ceil(from / frame)); static_cast<double>(number) * frame < to;
       ++number) {
    moments.push_back({std::round(static_cast<double>(number) * frame)});
  }
  for (const Curve* curve : curves) {
    for (const double time : curve->keyTimes(from, to, budget)) {
      moments.push_back({time});
      if (curve->jumps() && time > from) moments.push_back({time - 1, -1});
      if (curve->jumps() && time < to) moments.push_back({time + 1, 1});
    }
  }
  std::sort(moments.begin(), moments.end(),
            [](Moment a, Moment b) { return std::pair(a.time, a.side) < std::pair(b.time, b.side); });
  moments.erase(std::unique(moments.begin(), moments.end(), [](Moment a, Moment b) { return a.time == b.time; }),
                moments.end());
  return moments;
}

}  // namespace

Baker::Baker(Document& document, const Take& take, bool wholeTimeline)
    : document_(document), ticksPerFrame_(document.ticksPerSecond() / framesPerSecond(document.settings())) {
  const double margin = wholeTimeline ? kMarginSeconds * document.ticksPerSecond() : 0;
  earliestKey_ = take.start() - margin;
  lastKey_ = take.end() + margin;
  from_ =
      std::clamp(std::min(std::round(document.settings().number("TimeSpanStart")), 0.0), earliestKey_, take.start());
  to_ = std::clamp(std::round(document.settings().number("TimeSpanStop")), take.end(), lastKey_);
}

std::vector<AnimationTrack> Baker::bake(std::span<const Animated* const> inputs, std::span<const TrackShape> shapes,
                                        std::span<const double> saved, TrackFunction function) const {
  std::vector<const Curve*> curves;
  std::size_t layerInputs = 0;
  for (const Animated* input : inputs) {
    input->addMovingCurves(curves);
    layerInputs += input->inputs.size();
  }
  double from = curves.empty() ? 0 : lastKey_, to = curves.empty() ? 0 : earliestKey_;
  for (const Curve* curve : curves) {
    from = std::min({from, std::max(curve->start(), earliestKey_), curve->movesBefore() ? from_ : from});
    to = std::max({to, std::min(curve->end(), lastKey_), curve->movesAfter() ? to_ : to});
  }

  Samples samples(shapes, function, layerInputs + curves.size() + inputs.size() / 4, document_);
  samples.take(momentsOf(curves, from, to, ticksPerFrame_, document_.baking));
  std::vector<AnimationTrack> tracks;
  std::size_t offset = 0;
  for (const TrackShape& shape : shapes) {
    if (!samples.holds(shape, offset, saved.subspan(offset, shape.width)))
      tracks.push_back(samples.track(shape, offset));
    offset += shape.width;
  }
  return tracks;
}

}  // namespace tercet::detail::fbx
