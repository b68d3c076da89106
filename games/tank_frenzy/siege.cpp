#include "siege.h"

#include <algorithm>

#include "pickup.h"
#include "show.h"

namespace frenzy {
namespace {

// A letter for each tank, in the order that they come: scout, gunner or heavy.
constexpr std::array<std::string_view, 5> kWaves{"sss", "sgsgs", "ggsHgs", "sssgHggH", "gHssgHgsHs"};

int sizeOfWave(int wave) { return static_cast<int>(kWaves.at(static_cast<std::size_t>(wave - 1)).size()); }

template <class T>
bool anyNear(World& world, Vec3 place) {
  return std::ranges::any_of(world.findAll<T>(), [&](Ref<T> one) { return glm::distance(one->position(), place) < 4; });
}

}  // namespace

void Siege::prepare() {
  world().after(2, this, "NextWave");
  world().every(10, this, "Supply");
  setStatus("Hold the arena");
}

std::vector<Transform> Siege::marks(std::string_view name) const {
  std::vector<Transform> found;
  for (const Ref<Node>& node : world().findAll<Node>()) {
    if (node->name() == name) found.push_back({node->worldPosition(), node->worldRotation()});
  }
  if (found.empty()) throw std::runtime_error("arena.json has no object named " + std::string(name));
  return found;
}

Transform Siege::entryPoint(int seat) const {
  const std::vector<Transform> entries = marks("player_spawn");
  return entries[static_cast<std::size_t>(seat) % entries.size()];
}

void Siege::nextWave() {
  ++wave_;
  admitted_ = lost_ = 0;
  for (const Transform& spot : marks("barrel_spot")) {
    if (!anyNear<Unit>(world(), spot.position)) spawn("fuel", {spot.position + kUp * 0.05f});
  }
  for (const Transform& spot : marks("prize_spot")) {
    if (!anyNear<Pickup>(world(), spot.position)) spawn("prize", {spot.position + kUp * 1.6f});
  }
  need(world().send("wave_start", "Trigger"));
  world().audio().play("sounds/wave.ogg");
  announce(world(), wave_ == std::ssize(kWaves) ? "LAST WAVE" : "WAVE " + std::to_string(wave_));
  world().after(1, this, "Admit");
  report();
}

void Siege::admit() {
  const char kind = kWaves.at(static_cast<std::size_t>(wave_ - 1)).at(static_cast<std::size_t>(admitted_));
  const std::vector<Transform> pens = marks("enemy_spawn");
  const Ref<Tank> tank = enlist(kind == 's'   ? "scout"
                                : kind == 'g' ? "gunner"
                                              : "heavy",
                                pens[static_cast<std::size_t>(admitted_ + wave_) % pens.size()]);
  tank->maxHealth *= rules().players > 1 ? 1.5f : 1;
  tank->healthBar =
      world().hud().bar(1, {.over = tank, .lift = 3.8f, .maxDistance = 110}, {.color = {1, 0.08f, 0.05f}});
  tank->engine =
      world().audio().loop("sounds/engine.ogg", tank, {.volume = 0.4f, .nearDistance = 8, .farDistance = 60});
  if (++admitted_ < sizeOfWave(wave_)) world().after(1.5f, this, "Admit");
}

void Siege::onLoss(const Tank&, bool) {
  ++lost_;
  report();
  if (lost_ < sizeOfWave(wave_)) return;
  need(world().send("wave_end", "Trigger"));
  if (wave_ == std::ssize(kWaves)) return end(Outcome::Victory);
  announce(world(), "WAVE CLEARED");
  for (const Ref<Commander>& commander : world().findAll<Commander>()) {
    if (commander->tank()) commander->tank()->repair(25);
  }
  world().after(5, this, "NextWave");
}

void Siege::supply() {
  const std::vector<Transform> spots = marks("pickup_spot");
  const Vec3 spot = spots[world().random().below(static_cast<std::uint32_t>(spots.size()))].position;
  if (!anyNear<Pickup>(world(), spot)) dropPickup(spot);
}

void Siege::report() {
  setStatus("Wave " + std::to_string(wave_) + " of " + std::to_string(kWaves.size()) + "   ·   " +
            std::to_string(sizeOfWave(wave_) - lost_) + " left");
}

void Siege::reflect(Class<Siege>& c) {
  c.property("wave", &Siege::wave_, kState)
      .property("admitted", &Siege::admitted_, kState)
      .property("lost", &Siege::lost_, kState)
      .input("NextWave", &Siege::nextWave)
      .input("Admit", &Siege::admit)
      .input("Supply", &Siege::supply);
}

}  // namespace frenzy
