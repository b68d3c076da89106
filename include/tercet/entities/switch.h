#pragma once

#include <tercet/entities/shaped_entity.h>

namespace tercet {

// A button, which turns on and after a while off again; or, with `toggle`, a lever, which each press turns over.
// Left as a plain box, it is red while off and green while on.
class Switch : public ShapedEntity {
 public:
  Output<> onPressed, onTurnedOn, onTurnedOff;
  Output<bool> onChanged;
  Output<> onLocked;  // it was pressed while locked

  bool toggle = false;
  float wait = 1;  // seconds that a button stays on; if negative, until turnOff()
  bool locked = false;

  Switch();

  // A button that is on cannot be pressed.
  void press();

  // These work while it is locked too, and are not presses.
  void turnOn() { turn(true); }
  void turnOff() { turn(false); }
  bool isOn() const { return on_; }

  void lock() { locked = true; }
  void unlock() { locked = false; }

  static void reflect(Class<Switch>& c);

 protected:
  bool advance(float seconds) override;

 private:
  void turn(bool on);
  void showState();

  bool on_ = false;
  int ticksLeft_ = 0;
  Ref<Spatial> activator_;
};

}  // namespace tercet
