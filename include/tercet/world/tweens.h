// Objects that take another's reflected property from one value to another over time. See docs/tweens.md.
#pragma once

#include <tercet/reflect/class.h>
#include <tercet/scene/node.h>

namespace tercet {

// In starts gently, Out ends gently, and InOut does both. Back and Elastic go past their ends.
// clang-format off
enum class Ease : std::uint8_t {
  Linear,
  InSine, OutSine, InOutSine,
  InQuad, OutQuad, InOutQuad,
  InCubic, OutCubic, InOutCubic,
  InExpo, OutExpo, InOutExpo,
  InBack, OutBack, InOutBack,
  InElastic, OutElastic, InOutElastic,
  InBounce, OutBounce, InOutBounce,
};
// clang-format on

// How far along the curve is at `progress`: exactly 0 up to 0, and exactly 1 from 1 on.
float eased(Ease ease, float progress);

// How each lap after the first goes.
enum class Repeat : std::uint8_t {
  Restart,  // it jumps back to the start
  Yoyo,     // every other lap runs backwards
  Onward,   // it goes as far again, from where it is
};

inline constexpr int kForever = -1;

// For World::tween().
struct TweenOptions {
  Ease ease = Ease::InOutSine;
  float delay = 0;  // seconds before the first lap
  int laps = 1;     // or kForever; there and back is two
  Repeat repeat = Repeat::Restart;
  Value from{};           // if not given, the property's value when the delay is over
  bool relative = false;  // `to` is an offset from the start
};

// What all tweens share. As one begins to move a property, it stops any other that is moving the same.
// It is asleep whenever it is not moving anything.
class Tween : public Node {
 public:
  Output<> onFinished;  // after the last lap; not when it is stopped, or its target goes
  Output<> onLap;       // after each

  Ref<Spatial> target;   // if none is given, its parent
  std::string property;  // as the target's class declares it
  float seconds = 1;     // of one lap, rounded to ticks
  float delay = 0;
  Ease ease = Ease::InOutSine;
  int laps = 1;
  Repeat repeat = Repeat::Restart;
  bool useFrom = false;    // it starts at `from`, and not at the property's value
  bool relative = false;   // `to` is an offset from the start
  bool temporary = false;  // it destroys itself when it finishes or is stopped

  // From the beginning, with its delay. It is playing when it is spawned.
  void play();

  // The property stays as it is.
  void stop();

  // Jumps to the end of the last lap, or of this one if they go on forever, and fires onFinished.
  void finish();

  void pause() { setPlaying(false); }
  void resume() { setPlaying(true); }
  bool playing() const { return playing_; }

  // Of this lap, from 0 to 1.
  float progress() const;

  void update(float tickSeconds) override;

  static void reflect(Class<Tween>& c);

 private:
  template <class>
  friend class TweenOf;
  Tween() = default;

  virtual Value fromValue() const = 0;
  virtual Value toValue() const = 0;
  virtual Value startValue() const = 0;
  virtual void setStartValue(const Value& value) = 0;
  virtual bool isAngle() const { return false; }

  void setPlaying(bool playing);
  int waitLeft() const;
  void setWaitLeft(int ticks);
  bool findProperty();
  bool takeUp();
  bool moves(const Tween& same) const;
  void begin();
  bool show(int lap, float progress, bool jumps);
  void end();

  const PropertyView* view_ = nullptr;
  Ref<Spatial> moved_;  // whose property that is
  std::uint64_t wakeTick_ = 0;
  int waitLeft_ = 0;  // ticks of the delay, while it is paused
  int lap_ = 0, step_ = 0;
  enum class Stage : std::uint8_t { Ready, Waiting, Moving } stage_ = Stage::Ready;
  bool playing_ = true;
};

// A tween of one type of property.
template <class T>
class TweenOf : public Tween {
 public:
  T from = rest(), to = rest();

  static void reflect(Class<TweenOf>& c);

 private:
  static T rest() {
    if constexpr (std::is_same_v<T, Quat>) {
      return kNoRotation;
    } else if constexpr (std::is_same_v<T, Color>) {
      return Color();
    } else {
      return T(0);
    }
  }

  Value fromValue() const override { return from; }
  Value toValue() const override { return to; }
  Value startValue() const override { return start_; }
  void setStartValue(const Value& value) override { start_ = value.as<T>(); }

  T start_ = rest();  // where the first lap began
};

extern template class TweenOf<float>;
extern template class TweenOf<Vec2>;
extern template class TweenOf<Vec3>;
extern template class TweenOf<Color>;
extern template class TweenOf<Quat>;

using NumberTween = TweenOf<float>;  // it rounds for a property that is a whole number
using Vec2Tween = TweenOf<Vec2>;
using Vec3Tween = TweenOf<Vec3>;
using ColorTween = TweenOf<Color>;
using RotationTween = TweenOf<Quat>;  // it turns the shorter way

// For a number that is an angle: radians in code, and degrees in level files.
class AngleTween : public NumberTween {
 public:
  static void reflect(Class<AngleTween>& c);

 private:
  bool isAngle() const override { return true; }
};

}  // namespace tercet
