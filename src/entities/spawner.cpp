#include <tercet/entities/spawner.h>
#include <tercet/world/world.h>

#include <algorithm>

namespace tercet {
namespace {

bool isGone(const Ref<Spatial>& instance) { return !instance; }

}  // namespace

Ref<Spatial> Spawner::spawn() {
  if (!enabled) return {};
  if (!prefab) {
    warn((name().empty() ? "a spawner" : path()) + " has no prefab to spawn");
    return {};
  }
  if (!hasRoom()) {
    onRefused.fire();
    return {};
  }
  // Counted first, in case the copy's own hooks come back here.
  if (total < std::numeric_limits<int>::max()) ++total;
  const bool last = total == maxTotal;
  const Quat turn = worldRotation();
  const Ref<Spatial> made = prefab.spawn(world(), worldPosition(), turn);
  if (const Ref<WorldObject> moving = made.as<WorldObject>()) {
    moving->setVelocity(turn * moving->velocity());
    moving->setAngularVelocity(turn * moving->angularVelocity());
  }
  instances.push_back(made);
  setAwake(true);
  onSpawned.fire(made);
  if (last) onExhausted.fire();
  return made;
}

// The dead are swept out only when they might matter, so that a spawn does not cost more for each that is alive.
bool Spawner::hasRoom() {
  if (maxTotal > 0 && total >= maxTotal) return false;
  const auto full = [this] { return maxAlive > 0 && std::ssize(instances) >= maxAlive; };
  if (full() || instances.size() == instances.capacity()) {
    std::erase_if(instances, isGone);
    instances.reserve(2 * instances.size());
  }
  return !full();
}

int Spawner::alive() const {
  return static_cast<int>(std::ssize(instances) - std::ranges::count_if(instances, isGone));
}

void Spawner::destroyAll() {
  for (const Ref<Spatial>& instance : instances) {
    if (instance) instance->destroy();
  }
}

// While the newest is alive, not all are gone; so it watches that one alone.
void Spawner::update(float) {
  const bool hadSome = !instances.empty();
  while (!instances.empty() && !instances.back()) instances.pop_back();
  if (hadSome && instances.empty()) onAllGone.fire();
  setAwake(!instances.empty());
}

void Spawner::reflect(Class<Spawner>& c) {
  c.name("spawner").help(
      "Makes copies of the prefab that its key \"spawns\" names, where it stands and turned as it is.");
  c.property("enabled", &Spawner::enabled, {.help = "It makes nothing while this is false."});
  c.property("maxAlive", &Spawner::maxAlive, {.help = "How many may exist at once; 0 for any number.", .min = 0});
  c.property("maxTotal", &Spawner::maxTotal, {.help = "How many it may make in all; 0 for any number.", .min = 0});
  c.property("total", &Spawner::total, {.help = "Kept in play: how many it has made.", .min = 0});
  c.property("alive", &Spawner::alive, {.help = "How many of them exist."});
  c.input("Spawn", [](Spawner& spawner) { spawner.spawn(); }, {.help = "Makes one, unless it is at a limit."});
  c.input("KillAll", &Spawner::destroyAll, {.help = "Destroys all that it has made."});
  c.input("Reset", [](Spawner& spawner) { spawner.total = 0; }, {.help = "Starts counting towards maxTotal again."});
  c.input("Enable", [](Spawner& spawner) { spawner.enabled = true; }, {.help = "Turns it on."});
  c.input("Disable", [](Spawner& spawner) { spawner.enabled = false; }, {.help = "Turns it off."});
  c.output("OnSpawned", &Spawner::onSpawned, {.help = "It made this object."});
  c.output("OnRefused", &Spawner::onRefused, {.help = "It was told to spawn while at a limit."});
  c.output("OnExhausted", &Spawner::onExhausted, {.help = "It made the last of maxTotal."});
  c.output("OnAllGone", &Spawner::onAllGone, {.help = "The last that existed was destroyed."});
}

}  // namespace tercet
