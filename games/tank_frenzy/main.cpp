#include <algorithm>

#include "game.h"

int main(int argc, char** argv) {
  frenzy::Options options;
  frenzy::Rules& rules = options.rules;
  // A software renderer's time goes on pixels, so --low also begins with a small window, unless --size says otherwise.
  const bool low = std::find(argv, argv + argc, std::string_view("--low")) != argv + argc;
  tercet::App app(argc, argv,
                  {.title = "Tank Frenzy",
                   .width = low ? 640 : 1280,
                   .height = low ? 360 : 720,
                   .assetRoot = "assets/tank_frenzy"});
  app.option("--siege", options.skipTitle, "Go straight to the arena");
  app.option("--frenzy", rules.frenzy, "Go straight to the frenzy");
  app.option("--tanks", rules.tanks, "How many tanks fight in the frenzy", 50, 200'000);
  app.option("--players", rules.players, "Two share a split screen", 1, 2);
  app.option("--low", options.low, "Low quality and a small window, for a software renderer");
  app.option("--autoplay", rules.computer, "Let the computer play one match, and print how it ends");
  app.option("--repeat", options.repeat, "With --autoplay, play match after match");

  return app.run([&](tercet::World& world) {
    options.skipTitle |= rules.frenzy || rules.computer;
    frenzy::Game::play(world, options);
  });
}
