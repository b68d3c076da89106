#pragma once

#include <tercet/reflect/class.h>
#include <tercet/scene/node.h>

namespace tercet {

// For a function given to World::after() or World::every().
struct TimerOptions {
  Ref<Spatial> owner{};  // if given, the calls end when it is destroyed
};

// Names such a function. Once that has ended, using it does nothing.
enum class TimerId : std::uint64_t {};

// Fires at intervals, which are rounded to ticks. It starts enabled, and is asleep while it waits.
// A subclass that overrides update() must call this one's.
class Timer : public Node {
 public:
  Output<> onTimer;

  float interval = 1;     // seconds
  float maxInterval = 0;  // if it is more than `interval`, each is chosen at random between the two
  bool repeats = true;    // if not, it disables itself as it fires

  // It destroys itself when it has fired for the last time, or is due and finds that `owner` has gone.
  bool temporary = false;
  Ref<Spatial> owner;

  // Enabling one that is disabled starts a whole interval.
  void setEnabled(bool enabled);
  bool enabled() const { return enabled_; }
  void enable() { setEnabled(true); }
  void disable() { setEnabled(false); }
  void toggle() { setEnabled(!enabled_); }

  // Both start the interval again.
  void reset();
  void fireNow();

  // Seconds until it fires; 0 while it is disabled.
  float timeLeft() const;

  void update(float seconds) override;

  static void reflect(Class<Timer>& c);

 private:
  int ticksLeft() const;
  void setTicksLeft(int ticks);

  bool enabled_ = true;
  std::uint64_t dueTick_ = 0;  // 0 until the interval has been chosen
};

}  // namespace tercet
