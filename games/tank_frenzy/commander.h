#pragma once

#include "dashboard.h"

namespace frenzy {

// Declares the actions that players drive by, with their default keys.
void addControls(Actions& actions);

// One player: a camera, a dashboard, and a tank for each life. It is a child of the match.
// It stands where its tank does and faces the way that the player aims, and the camera follows it.
class Commander : public Node {
 public:
  Output<> onBeaten;  // it has lost its last tank

  // `seat` counts from 0. With `computer`, a Robot drives.
  void join(int seat, int seats, bool computer);
  void credit(const Tank& victim);

  Ref<Tank> tank() const { return tank_ && tank_->alive() ? tank_ : Ref<Tank>(); }
  int seat() const { return seat_; }
  int lives() const { return lives_; }
  int score() const { return score_; }
  int kills() const { return kills_; }

  void update(float seconds) override;
  static void reflect(Class<Commander>& c);

 private:
  void deploy();
  void loseTank();
  Controls readControls(float seconds);
  Vec3 aimPoint();

  Ref<Tank> tank_;
  Ref<Dashboard> dashboard_;
  int seat_ = 0, lives_ = 3, score_ = 0, kills_ = 0;
  bool computer_ = false, locked_ = false;
  float bearing_ = 0, lastHealth_ = 0;
};

}  // namespace frenzy
