// Tercet, written as a game would write it: one WorldObject for each object, one call for each move, and no hint of
// what will move. It runs in lockstep, so every tick is drawn, in a window.
//
// TERCET_BENCH_EFFECT names an effect file, such as bench/diffuse.fx, that takes the place of the built-in material.
// TERCET_BENCH_IDLE is a number of further objects that stand still and out of sight.
#include <cstdlib>

#include "harder.h"
#include "runs.h"

int main(int argc, char** argv) {
  return bench::program(argc, argv, {"default"}, [&](const bench::Options& options) {
    if (options.workload == "broadphase" || options.workload == "rays") {
      tercet::App app(1, argv, {.backend = tercet::Backend::Null});
      std::exit(app.runLockstep([&](tercet::Lockstep& game) { runQueries(game, options); }));
    }
    const auto run = bench::isHarder(options.workload) ? runHarder : runBasic;
    tercet::App app(1, argv, {.width = bench::kWidth, .height = bench::kHeight, .vsync = false});
    std::exit(app.runLockstep([&](tercet::Lockstep& game) { run(game, options); }));
  });
}
