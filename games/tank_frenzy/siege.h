#pragma once

#include "match.h"

namespace frenzy {

// Five waves come through the gates of arena.json. The level marks the places, and wires its own gates, lift and traps.
class Siege : public Match {
 public:
  int wave() const { return wave_; }  // from 1; 0 before the first

  Transform entryPoint(int seat) const override;
  static void reflect(Class<Siege>& c);

 protected:
  void prepare() override;
  void onLoss(const Tank& tank, bool byPlayer) override;

 private:
  void nextWave();
  void admit();
  void supply();
  void report();
  std::vector<Transform> marks(std::string_view name) const;

  int wave_ = 0;
  int admitted_ = 0, lost_ = 0;  // of this wave's tanks
};

}  // namespace frenzy
