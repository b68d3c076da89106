#include <fmt/core.h>
#include <tercet/world/tweens.h>

#include <cmath>
#include <utility>

#include "reflect/wrong_names.h"
#include "world/tweens/schedule.h"
#include "world/whole_ticks.h"
#include "world/world_state.h"

namespace tercet {
namespace {

using detail::Schedule;

// Exactly the one end or the other at 0 and 1.
template <class T>
T shareOfWay(const T& start, const T& to, bool relative, float share) {
  if (relative) return start + to * share;
  return share == 1 ? to : start + (to - start) * share;
}

Quat shareOfTurn(Quat start, Quat to, bool relative, float share) {
  if (share == 0 || (share == 1 && !relative)) return share == 0 ? start : to;
  Quat turn = relative ? to : to * glm::conjugate(start);
  if (turn.w < 0) turn = -turn;
  const Vec3 axis(turn.x, turn.y, turn.z);
  const float sine = glm::length(axis);
  return sine < 1e-7f ? start : glm::normalize(axisAngle(axis / sine, 2 * std::atan2(sine, turn.w) * share) * start);
}

// A curve that overshoots stops at the property's limits.
Value tweenedValue(const ValueType& type, const Value& start, const Value& to, bool relative, float share) {
  const auto between = [&](auto first, auto last) {
    return glm::clamp(shareOfWay(first, last, relative, share), static_cast<float>(type.min),
                      static_cast<float>(type.max));
  };
  switch (type.kind) {
    case ValueKind::Int: return std::round(between(start.as<float>(), to.as<float>()));
    case ValueKind::Float: return between(start.as<float>(), to.as<float>());
    case ValueKind::Vec2: return between(start.as<Vec2>(), to.as<Vec2>());
    case ValueKind::Vec3: return between(start.as<Vec3>(), to.as<Vec3>());
    case ValueKind::Color: {
      const Vec4 rgba = glm::max(between(start.as<Color>().rgba(), to.as<Color>().rgba()), 0.0f);
      return Color{rgba.x, rgba.y, rgba.z, std::min(rgba.w, 1.0f)};
    }
    default: return shareOfTurn(start.as<Quat>(), to.as<Quat>(), relative, share);
  }
}

// The name of the class that can tween it, or nothing.
std::string_view tweenClassFor(const ValueType& type) {
  switch (type.kind) {
    case ValueKind::Int: return type.choices.empty() ? "number_tween" : "";
    case ValueKind::Float: return type.angle ? "angle_tween" : "number_tween";
    case ValueKind::Vec2: return "vec2_tween";
    case ValueKind::Vec3: return "vec3_tween";
    case ValueKind::Color: return "color_tween";
    case ValueKind::Rotation: return "rotation_tween";
    default: return {};
  }
}

Result<const PropertyView*> tweenableProperty(const Spatial& object, std::string_view name) {
  const PropertyView* view = classOf(object).property(name);
  if (!view) return Error{.cause = detail::noSuchProperty(object.name(), classOf(object), name)};
  if (!view->readOnly() && !tweenClassFor(view->type).empty()) return view;
  return Error{.cause = fmt::format(R"("{}" of {} cannot be tweened: it is {})", view->name, detail::label(object),
                                    view->readOnly() ? "read-only" : view->type.text())};
}

// The reflected position and rotation are jumps, which would be drawn tick by tick.
Result<void> setSmoothly(const PropertyView& view, Spatial& object, const Value& value) {
  const bool isPose = !view.owner->base() && (view.name == "position" || view.name == "rotation");
  if (!isPose || !view.type.convert(value)) return view.set(object, value);
  value.kind() == ValueKind::Vec3 ? object.setPosition(value.as<Vec3>()) : object.setRotation(value.as<Quat>());
  return {};
}

}  // namespace

void Tween::play() {
  stage_ = Stage::Ready;
  lap_ = step_ = 0;
  view_ = nullptr;
  playing_ = true;
  Schedule::of(world()).forget(*this);
  setAwake(true);
}

void Tween::stop() {
  stage_ = Stage::Ready;
  setPlaying(false);
  if (temporary) destroy();
}

void Tween::finish() {
  if (!playing_ && stage_ == Stage::Ready) return;
  if (!findProperty()) return stop();
  if (stage_ != Stage::Moving) begin();
  if (laps != kForever) lap_ = std::max(laps, 1) - 1;
  step_ = detail::ticksIn(world(), seconds);
  show(lap_, 1, true) ? end() : stop();
}

void Tween::end() {
  onFinished.fire();
  stop();
}

void Tween::setPlaying(bool playing) {
  if (playing == playing_) return;
  const int ticks = waitLeft();
  playing_ = playing;
  view_ = nullptr;
  Schedule::of(world()).forget(*this);
  setAwake(playing);
  setWaitLeft(ticks);
}

int Tween::waitLeft() const {
  if (stage_ != Stage::Waiting) return 0;
  return playing_ ? static_cast<int>(std::max(wakeTick_, world().tick()) - world().tick()) : waitLeft_;
}

void Tween::setWaitLeft(int ticks) {
  waitLeft_ = ticks;
  wakeTick_ = world().tick() + static_cast<std::uint64_t>(ticks);
  if (playing_ && stage_ == Stage::Waiting) Schedule::of(world()).sleepUntil(*this, wakeTick_);
}

float Tween::progress() const {
  return std::min(1.0f, static_cast<float>(step_) / static_cast<float>(detail::ticksIn(world(), seconds)));
}

bool Tween::findProperty() {
  moved_ = target != Ref<Spatial>() || parent() == world().root() ? target : Ref<Spatial>(parent());
  if (!moved_) return false;
  const Result<const PropertyView*> found = tweenableProperty(*moved_, property);
  if (!found) {
    warn(fmt::format("{} stops: {}", detail::label(*this), found.error().cause));
    return false;
  }
  view_ = found.value();
  const ValueType& type = view_->type;
  if (tweenClassFor(type) == tweenClassFor({.kind = toValue().kind(), .angle = isAngle()})) return true;
  warn(fmt::format(R"({} stops: "{}" of {} is {}, which takes the class "{}")", detail::label(*this), view_->name,
                   detail::label(*moved_), type.text(), tweenClassFor(type)));
  return false;
}

void Tween::begin() {
  stage_ = Stage::Moving;
  lap_ = step_ = 0;
  setStartValue(useFrom ? fromValue() : view_->get(*moved_));
  const Ref<Tween> rival = std::exchange(Schedule::of(world()).claimOn(*moved_, *view_), {this, world().tick()}).tween;
  if (rival && rival.get() != this && rival->moves(*this)) rival->stop();
}

bool Tween::moves(const Tween& same) const {
  return view_ == same.view_ && moved_ == same.moved_ && stage_ == Stage::Moving;
}

// After a pause, or in a game that has just been loaded. It gives way to a tween that has taken over meanwhile.
bool Tween::takeUp() {
  if (!findProperty()) return false;
  Schedule::Claim& claim = Schedule::of(world()).claimOn(*moved_, *view_);
  if (claim.tween != Ref<Tween>(this) && (claim.tick == world().tick() || (claim.tween && claim.tween->moves(*this))))
    return false;
  claim.tween = this;
  return true;
}

bool Tween::show(int lap, float progress, bool jumps) {
  const bool backwards = repeat == Repeat::Yoyo && lap % 2 == 1;
  const float share =
      eased(ease, backwards ? 1 - progress : progress) + (repeat == Repeat::Onward ? static_cast<float>(lap) : 0);
  const PropertyView& view = *view_;
  const Value value = tweenedValue(view.type, startValue(), toValue(), relative, share);
  const Result<void> taken = jumps ? view.set(*moved_, value) : setSmoothly(view, *moved_, value);
  if (!taken) warn(fmt::format("{} stops: {}", detail::label(*this), taken.error().cause));
  return static_cast<bool>(taken);
}

void Tween::update(float) {
  if (!playing_) return setAwake(false);
  Schedule& schedule = Schedule::of(world());
  if (stage_ == Stage::Ready) {
    stage_ = Stage::Waiting;
    wakeTick_ = world().tick() + static_cast<std::uint64_t>(delay > 0 ? detail::ticksIn(world(), delay) : 0);
  }
  if (stage_ == Stage::Waiting) {
    if (world().tick() < wakeTick_) return schedule.sleepUntil(*this, wakeTick_);
    if (!findProperty()) return stop();
    begin();
  }
  if ((!view_ && !takeUp()) || !moved_) return stop();

  const int steps = detail::ticksIn(world(), seconds);
  const bool jumps = step_ == 0 && (lap_ == 0 ? useFrom : repeat == Repeat::Restart);
  step_ = std::min(step_, steps - 1) + 1;
  if (!show(lap_, progress(), jumps)) return stop();
  if (step_ < steps) return;
  onLap.fire();
  if (laps != kForever && lap_ >= std::max(laps, 1) - 1) return end();
  lap_ = lap_ == std::numeric_limits<int>::max() ? 2 : lap_ + 1;
  step_ = 0;
}

Ref<Tween> World::tween(Ref<Spatial> target, std::string_view property, const Value& to, float seconds) {
  return tween(target, property, to, seconds, {});
}

Ref<Tween> World::tween(Ref<Spatial> target, std::string_view property, const Value& to, float seconds,
                        const TweenOptions& options) {
  if (&target->world() != this) fail("tween() was given a target from another world");
  const PropertyView& view = *tweenableProperty(*target, property).value();
  const Ref<Tween> tween = spawnClass(fmt::format("tercet.{}", tweenClassFor(view.type))).value().as<Tween>();
  const auto set = [&](std::string_view name, const Value& value, bool isEnd) {
    Result<void> taken = setProperty(*tween, name, value);
    if (const Result<Value> fitted = view.type.convert(value); isEnd && !fitted) taken = fitted.error();
    if (!taken)
      fail(fmt::format(R"(cannot tween "{}" of {}: {})", view.name, detail::label(*target), taken.error().cause));
  };
  tween->target = target;
  tween->property = view.name;
  tween->ease = options.ease;
  tween->repeat = options.repeat;
  tween->relative = options.relative;
  tween->temporary = true;
  set("to", to, !options.relative);
  if (options.from.kind() != ValueKind::None) set("from", options.from, true);
  tween->useFrom = options.from.kind() != ValueKind::None;
  set("seconds", seconds, false);
  set("delay", options.delay, false);
  set("laps", options.laps, false);
  return tween;
}

void World::cancel(Ref<Tween> tween) {
  if (tween) tween->destroy();
}

}  // namespace tercet
