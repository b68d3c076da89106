#pragma once

#include "match.h"

namespace frenzy {

// Two armies fight on a plain, in companies laid out like a chessboard. Each tank that is lost is replaced from the
// air, so the battle never thins. The players win by destroying their share.
class Frenzy : public Match {
 public:
  static constexpr int kKillsToWin = 40;  // for each player

  int shots() const { return shots_; }
  int losses() const { return losses_; }

  Transform entryPoint(int seat) const override;
  void update(float seconds) override;
  static void reflect(Class<Frenzy>& c);

 protected:
  void prepare() override;
  void onLoss(const Tank& tank, bool byPlayer) override;

 private:
  int columns() const;
  bool isRed(int post) const;
  void deploy(int post, float height);
  void layGround();
  void countShot() { ++shots_; }

  int shots_ = 0, losses_ = 0;
};

}  // namespace frenzy
