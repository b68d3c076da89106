#pragma once

#include <map>

#include "commander.h"

namespace frenzy {

enum class Outcome : std::uint8_t { Open, Victory, Defeat };

// What is chosen before a match.
struct Rules {
  bool frenzy = false;
  int players = 1;
  bool computer = false;  // it plays in the players' place
  int tanks = 10'000;     // in the frenzy
};

// What both ways to play share: the players, the score, and the end. It is the object named "match".
class Match : public Node {
 public:
  // Changes to the level that the rules ask for, and begins a match there.
  static void start(World& world, const Rules& rules);

  Rules rules() const { return {frenzy_, players_, computer_, tanks_}; }
  Outcome outcome() const { return outcome_; }
  bool over() const { return over_; }  // the outcome has been known for a moment

  // A prefab of units.json.
  Ref<Spatial> spawn(std::string_view prefab, const Transform& at);
  virtual Transform entryPoint(int seat) const = 0;

  static void reflect(Class<Match>& c);

 protected:
  virtual void prepare() = 0;
  virtual void onLoss(const Tank& tank, bool byPlayer) = 0;

  // A tank of the computer's, whose loss it will hear of.
  Ref<Tank> enlist(std::string_view prefab, const Transform& at);
  Ref<Spatial> dropPickup(Vec3 ground);
  void setStatus(std::string_view text) { status_->setText(text); }
  void end(Outcome outcome);

 private:
  void begin(const Rules& rules);
  void countLoss();
  void checkDefeat();

  bool frenzy_ = false, computer_ = false, over_ = false;
  int players_ = 1, tanks_ = 0;
  Outcome outcome_ = Outcome::Open;
  Ref<HudText> status_;
  std::map<std::string, Prefab, std::less<>> prefabs_;  // only a cache, so it is not saved
};

}  // namespace frenzy
