// There is no class called Door, so that a game can have its own.
#pragma once

#include <tercet/entities/moving_part.h>

namespace tercet {

enum class DoorState : std::uint8_t { Closed, Opening, Open, Closing };

// Place a door where it is when closed.
class BaseDoor : public MovingPart {
 public:
  Output<> onOpen, onClose;     // as it sets off
  Output<> onOpened, onClosed;  // as it arrives
  Output<> onLocked;            // it was told to open while locked

  float wait = -1;  // seconds that it stays open; if negative, until close()
  bool locked = false;
  bool usable = false;     // the input "Use" toggles it
  bool startOpen = false;  // it jumps open as play begins, which clears this

  // It turns back if it is on its way. Opening an open door starts its wait again. A locked one may still close.
  void open();
  void close();
  void toggle();
  void use();
  void lock() { locked = true; }
  void unlock() { locked = false; }

  DoorState state() const;

  static void reflect(Class<BaseDoor>& c);

 protected:
  BaseDoor();

  // It is about to leave the closed position.
  virtual void onUnlatched() {}

  bool advance(float seconds) override;
  void onGoalReached() override;
  void onWaitOver() override { close(); }

 private:
  void jumpOpenIfAsked();
};

class SlidingDoor : public BaseDoor {
 public:
  Vec3 travel{0};   // metres along its own axes; if zero, it rises by its own height
  float speed = 2;  // metres a second

  static void reflect(Class<SlidingDoor>& c);

 protected:
  Transform poseAt(float progress) const override;
  float progressPerSecond() const override;
};

// The edge of its shape that a door turns about, as seen from its +Z side; or its own Y axis.
enum class DoorHinge : std::uint8_t { Left, Right, Top, Bottom, Origin };

class SwingingDoor : public BaseDoor {
 public:
  DoorHinge hinge = DoorHinge::Left;
  float angle = kPi / 2;  // towards its own -Z, or if negative the other way
  float speed = kPi / 2;  // radians a second
  bool twoWay = false;    // it swings away from the activator, whichever side that is on

  static void reflect(Class<SwingingDoor>& c);

 protected:
  Transform poseAt(float progress) const override;
  float progressPerSecond() const override;
  void onUnlatched() override;
};

}  // namespace tercet
