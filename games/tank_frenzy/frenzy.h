#pragma once

#include "match.h"
#include "robot.h"

namespace frenzy {

// Two armies fight on a plain, in companies laid out like a chessboard. Each tank that is lost is replaced from the
// air, so the battle never thins. The players win by destroying their share.
class Frenzy : public Match, public SavesValues {
 public:
  static constexpr int kKillsToWin = 40;  // for each player

  int shots() const { return shots_; }
  int losses() const { return losses_; }

  Transform entryPoint(int seat) const override;
  void update(float seconds) override;
  std::vector<Value> saveValues() const override;
  void loadValues(std::span<const Value> values) override;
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

  // One shift of robots decides in each tick, and the engine moves their tanks until their next turn.
  std::array<std::vector<Ref<Robot>>, 20> shifts_;
  int shots_ = 0, losses_ = 0;
};

}  // namespace frenzy
