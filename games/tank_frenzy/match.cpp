#include "match.h"

#include "frenzy.h"
#include "siege.h"

namespace frenzy {

void Match::start(World& world, const Rules& rules) {
  const auto begin = [&world, rules] {
    need(loadLevel(world, "effects.json"));
    const Ref<Match> match = rules.frenzy ? Ref<Match>(world.spawn<Frenzy>("match")) : world.spawn<Siege>("match");
    match->begin(rules);
  };
  need(changeLevel(world, rules.frenzy ? "plain.json" : "arena.json", {.done = begin}));
}

void Match::begin(const Rules& rules) {
  frenzy_ = rules.frenzy;
  players_ = rules.players;
  computer_ = rules.computer;
  tanks_ = rules.tanks;
  status_ =
      world().hud().text("", {.anchor = Anchor::Top, .offset = {0, 14}}, {.size = 26, .bold = true, .outline = 2});
  prepare();

  for (int seat = 0; seat < players_; ++seat) {
    const auto commander = world().spawn<Commander>("commander");
    attach(commander);
    commander->join(seat, players_, computer_);
    world().connect(commander, Ref(this), &Commander::onBeaten, &Match::checkDefeat);
  }
  if (players_ > 1) world().hud().panel({.size = {4, 0}, .order = -1}, {.color = {0, 0, 0}});
  world().audio().playMusic("sounds/music.ogg", {.volume = 0.5f});
}

Ref<Spatial> Match::spawn(std::string_view prefab, const Transform& at) {
  auto found = prefabs_.find(prefab);
  if (found == prefabs_.end()) {
    found = prefabs_.emplace(prefab, need(loadPrefab(world(), "units.json#" + std::string(prefab)))).first;
  }
  return found->second.spawn(world(), at.position, at.rotation);
}

Ref<Tank> Match::enlist(std::string_view prefab, const Transform& at) {
  const Ref<Tank> tank = spawn(prefab, at).as<Tank>();
  world().connect(tank, Ref(this), &Unit::onDestroyed, &Match::countLoss);
  return tank;
}

Ref<Spatial> Match::dropPickup(Vec3 ground) {
  constexpr std::array kKinds{"repair", "repair", "rapid_fire", "shield"};
  return spawn(kKinds[world().random().below(kKinds.size())], {ground + kUp * 1.6f});
}

// The caller of this input is the tank that was lost, and the activator is the one that fired.
void Match::countLoss() {
  const Ref<Tank> lost = world().caller().as<Tank>();
  if (!lost) return;
  bool byPlayer = false;
  for (const Ref<Commander>& commander : world().findAll<Commander>()) {
    if (!commander->tank() || commander->tank() != world().activator() || lost->foes() != kBlueTeam) continue;
    if (outcome_ == Outcome::Open) commander->credit(*lost);
    byPlayer = true;
  }
  onLoss(*lost, byPlayer);
}

void Match::checkDefeat() {
  for (const Ref<Commander>& commander : world().findAll<Commander>()) {
    if (commander->lives() > 0) return;
  }
  end(Outcome::Defeat);
}

void Match::end(Outcome outcome) {
  if (outcome_ != Outcome::Open) return;
  outcome_ = outcome;
  world().audio().stopMusic();
  world().audio().play(outcome == Outcome::Victory ? "sounds/victory.ogg" : "sounds/defeat.ogg");
  world().after(2, this, "Close");
}

void Match::reflect(Class<Match>& c) {
  c.property("frenzy", &Match::frenzy_, kState)
      .property("players", &Match::players_, kState)
      .property("computer", &Match::computer_, kState)
      .property("tanks", &Match::tanks_, kState)
      .property("outcome", &Match::outcome_, kState)
      .property("over", &Match::over_, kState)
      .property("status", &Match::status_, kState)
      .input("CountLoss", &Match::countLoss)
      .input("CheckDefeat", &Match::checkDefeat)
      .input("Close", [](Match& match) { match.over_ = true; });
}

}  // namespace frenzy
