// The built-in classes that are never seen. A subclass that overrides update() must call its base's.
#pragma once

#include <tercet/reflect/class.h>
#include <tercet/scene/node.h>
#include <tercet/world/timer.h>

namespace tercet {

// Passes one event on to many, unless it is disabled. It also starts things off as play begins.
class Relay : public Node {
 public:
  Output<> onTrigger;
  Output<> onStart;  // in its first tick

  bool enabled = true;

  void trigger();
  void enable() { enabled = true; }
  void disable() { enabled = false; }
  void toggle() { enabled = !enabled; }

  // Drops what it has fired and that has not yet been delivered.
  void cancelPending();

  void update(float seconds) override;

  static void reflect(Class<Relay>& c);

 private:
  bool started_ = false;
};

// A whole number that stays between two limits, and tells when it reaches one.
class Counter : public Node {
 public:
  Output<int> onChanged;
  Output<> onHitMin, onHitMax;
  Output<int> onGetValue;

  int value = 0;  // setting this fires nothing
  int min = std::numeric_limits<int>::min(), max = std::numeric_limits<int>::max();
  bool enabled = true;  // if not, the functions below leave the value alone

  void setValue(int to) { change(to); }
  void add(int amount) { change(std::int64_t{value} + amount); }
  void subtract(int amount) { change(std::int64_t{value} - amount); }
  void increment() { add(1); }
  void decrement() { add(-1); }
  void reset() { change(0); }

  void enable() { enabled = true; }
  void disable() { enabled = false; }

  static void reflect(Class<Counter>& c);

 private:
  void change(std::int64_t to);
};

// Keeps true or false, and fires one of two outputs when it is tested.
class Branch : public Node {
 public:
  Output<> onTrue, onFalse;
  Output<bool> onChanged;

  bool value = false;  // setting this fires nothing

  void setValue(bool to);
  void toggle() { setValue(!value); }
  void test() { (value ? onTrue : onFalse).fire(); }

  static void reflect(Class<Branch>& c);
};

// Where the player's feet are, and which way the player faces, as a level begins.
class PlayerStart : public Node {
 public:
  static void reflect(Class<PlayerStart>& c);
};

}  // namespace tercet
