#include "game.h"

#include <cstdio>

#include "show.h"
#include "siege.h"

namespace frenzy {

void Game::play(World& world, const Options& options) {
  const auto game = std::make_shared<Game>(world, options);
  world.everyTick([game](float) { game->tick(); }, {.whilePaused = true});
}

Game::Game(World& world, const Options& options)
    : world_(world), options_(options), preferences_(Preferences::read(world)) {
  preferences_.low |= options.low;
  addControls(world.actions());
  if (const auto read = world.actions().load(); !read) warn(read.error().message());
  options.skipTitle ? Match::start(world, options.rules) : goToTitle();
}

void Game::tick() {
  const Input& input = world_.input();
  Actions& actions = world_.actions();
  const Ref<Match> match = world_.find<Match>("match");
  const bool inMenu = bool(world_.find("menu"));

  preferences_.apply(world_);
  actions.setPlayerCount(match ? match->rules().players : 1);
  world_.window().captureMouse = match && !inMenu && !match->rules().computer;
  if (input.pressed(Key::F11)) world_.window().fullScreen = !world_.window().fullScreen;
  if (input.pressed(Key::F9)) return load();

  if (inMenu) {
    if (onPauseMenu_ && actions.pressed("pause")) resume();
  } else if (match && match->over()) {
    finish(*match);
  } else if (match && input.pressed(Key::F5)) {
    save();
  } else if (match && (actions.pressed("pause") || actions.player(0).lostPad() || actions.player(1).lostPad())) {
    showPause();
  }
}

void Game::finish(const Match& match) {
  if (!match.rules().computer) return showResult(match);
  if (!world_.rewinding()) {
    std::printf("%s at tick %llu: %s\n", match.outcome() == Outcome::Victory ? "Victory" : "Defeat",
                static_cast<unsigned long long>(world_.tick()), summaryOf(match).c_str());
    std::fflush(stdout);
  }
  options_.repeat ? Match::start(world_, match.rules()) : world_.quit();
}

// The camera circles a parked tank in the arena.
void Game::goToTitle() {
  const auto dress = [this] {
    const Ref<Node> spot = world_.find("player_spawn");
    const Vec3 at = spot ? spot->worldPosition() : Vec3(0);
    need(loadPrefab(world_, "units.json#first_player")).spawn(world_, at);
    const Ref<WorldObject> pivot = world_.spawn("pivot");
    pivot->setPose(at, yawPitchRoll(2.6f));
    pivot->setAngularVelocity(kUp * 0.1f);
    const auto rig = world_.spawn<ThirdPersonRig>("rig", pivot);
    rig->offset = {0, 3.2f, 10};
    rig->aim = {-4.5f, 2.4f, 0};
    rig->walls = kSolid;
    world_.camera()->setViewport({});
    world_.audio().playMusic("sounds/music.ogg", {.volume = 0.5f});
    showTitle();
  };
  need(changeLevel(world_, "arena.json", {.done = dress}));
}

void Game::start(bool frenzy) {
  options_.rules.frenzy = frenzy;
  Match::start(world_, options_.rules);
}

void Game::resume() {
  closeMenu();
  world_.setPaused(false);
}

// It is written at the end of the tick, by when the menu has gone.
void Game::save() {
  resume();
  const auto tell = [this](const Result<void>& written) {
    if (!written) warn(written.error().message());
    announce(world_, written ? "SAVED" : "COULD NOT SAVE");
  };
  saveGame(world_, kSaveFile, {.description = summaryOf(*world_.find<Match>("match")), .done = tell});
}

void Game::load() {
  if (const Result<void> loaded = loadGame(world_, kSaveFile); !loaded) {
    warn(loaded.error().message());
    announce(world_, "COULD NOT LOAD");
  }
}

std::string summaryOf(const Match& match) {
  int score = 0;
  for (const Ref<Commander>& commander : match.world().findAll<Commander>()) score += commander->score();
  const auto* siege = dynamic_cast<const Siege*>(&match);
  return (siege ? "Siege, wave " + std::to_string(siege->wave()) : "Frenzy") + ", score " + std::to_string(score);
}

}  // namespace frenzy
