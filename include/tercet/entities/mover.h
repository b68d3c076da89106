#pragma once

#include <tercet/entities/moving_part.h>

namespace tercet {

// What a mover does by itself, once it has arrived and waited.
enum class MoverMode : std::uint8_t {
  Stay,
  Return,   // it goes back to its start
  Shuttle,  // it goes to and fro, from the beginning of play
};

// A lift or a platform. It runs in a straight line from where it is placed, and can stop anywhere on the way.
class Mover : public MovingPart {
 public:
  Output<> onDepart;
  Output<float> onArrive;  // with its progress
  Output<> onReachedStart, onReachedEnd;

  Vec3 travel{0, 3, 0};  // from its start to its end, in metres along its own axes
  float speed = 2;       // metres a second
  MoverMode mode = MoverMode::Stay;
  float wait = 1;  // seconds

  Mover();

  // 0 is its start and 1 its end, so the middle floor of three is 0.5.
  void moveTo(float progress);
  void toStart() { moveTo(0); }
  void toEnd() { moveTo(1); }
  void toggle() { moveTo(goal() > progress() || progress() == 1 ? 0 : 1); }

  // It stands, and its wait too, until resume() or a new goal.
  void stop() { stopped_ = true; }
  void resume();

  static void reflect(Class<Mover>& c);

 protected:
  Transform poseAt(float progress) const override { return {travel * progress}; }
  float progressPerSecond() const override { return speed / glm::length(travel); }
  bool advance(float seconds) override;
  void onGoalReached() override;
  void onWaitOver() override;

 private:
  bool stopped_ = false;
};

}  // namespace tercet
