// Whole ticks of Tank Frenzy's frenzy, with 1,000 tanks and with 10,000, on one thread and with the battle in full
// swing. The two take turns, so that a change in the machine's speed falls on both.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <numeric>

#include "tank_frenzy/frenzy.h"
#include "tank_frenzy/shell.h"

using namespace frenzy;

namespace {

constexpr int kWarmUpTicks = 900;  // long enough for the first wrecks to have gone and been replaced
constexpr int kRounds = 5, kTicksInARound = 180;

class Battle {
 public:
  explicit Battle(int tanks) : tanks_(tanks) {
    addControls(engine_.world().actions());
    Match::start(engine_.world(), {.frenzy = true, .computer = true, .tanks = tanks});
    match_ = engine_.world().find<Frenzy>("match");
    run(kWarmUpTicks);
    times_.clear();
    shotsBefore_ = match_->shots();
    lossesBefore_ = match_->losses();
  }

  // The renderer takes each packet, as it does in play, but that is not timed.
  void run(int ticks) {
    for (int i = 0; i < ticks; ++i) {
      const auto start = std::chrono::steady_clock::now();
      engine_.tick();
      times_.push_back(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
      engine_.draw();
    }
  }

  double median() {
    std::ranges::sort(times_);
    return times_[times_.size() / 2];
  }

  // False if they were not fighting.
  bool report() {
    const World& world = engine_.world();
    const auto living = std::ranges::count_if(world.findAll<Tank>(), [](Ref<Tank> tank) { return tank->alive(); });
    const int shots = match_->shots() - shotsBefore_, kills = match_->losses() - lossesBefore_;
    const double middle = median(),
                 mean = std::reduce(times_.begin(), times_.end()) / static_cast<double>(times_.size());
    std::printf(
        "%6d tanks: tick %.3f ms (mean %.3f, 99th percentile %.3f); %td living, %zu shells in the air; "
        "%d shots and %d kills in %zu ticks\n",
        tanks_, middle, mean, times_[times_.size() * 99 / 100], living, world.findAll<Shell>().size(), shots, kills,
        times_.size());
    return living >= tanks_ && shots > tanks_ && kills > tanks_ / 10;
  }

 private:
  int tanks_;
  Engine engine_ = need(Engine::create({.assetRoot = "assets/tank_frenzy", .backend = Backend::Null, .threads = 1}));
  Ref<Frenzy> match_;
  std::vector<double> times_;
  int shotsBefore_ = 0, lossesBefore_ = 0;
};

}  // namespace

int main() {
  try {
    Battle small(1000), large(10'000);
    for (int round = 0; round < kRounds; ++round) {
      small.run(kTicksInARound);
      large.run(kTicksInARound);
    }
    bool fighting = small.report();
    fighting &= large.report();
    std::printf("ten times the tanks take %.1f times as long\n", large.median() / small.median());
    return fighting ? 0 : 1;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
