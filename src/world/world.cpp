#include <fmt/core.h>
#include <tercet/world/world.h>

#include "world/actions/action_table.h"
#include "world/audio/audio_sync.h"
#include "world/engine_classes.h"
#include "world/hud/hud_sync.h"
#include "world/particles/particle_sync.h"
#include "world/tweens/schedule.h"
#include "world/world_state.h"

namespace tercet {

using detail::SceneGraph;

detail::WorldState::WorldState(WorldConfig config)
    : tickRate(config.tickRate),
      tickSeconds(static_cast<float>(1 / config.tickRate)),
      random(config.seed),
      assetRoot(config.assetRoot),
      meshes(assetRoot, std::move(config.importer)),
      materials(assetRoot),
      effects(assetRoot),
      graph(world, materials),
      events(graph, tick, tickRate, config.traceIo),
      bodies(tickSeconds),
      actions(std::make_unique<ActionTable>(*this)),
      audio(std::make_unique<AudioSync>(*this)),
      hud(std::make_unique<HudSync>(*this)),
      particles(std::make_unique<ParticleSync>(*this)),
      schedule(std::make_unique<Schedule>(*this)) {
  addEngineClasses();
  stage.window = std::move(config.window);
  world.spawn<Node>()->setLayers(kDefaultLayer);
  world.camera();
  world.setBackground(Color::srgb(0x20242c));
  lights.setDefaults();
}

// Game code's destructors may still use the world, so they run while all of it is there.
detail::WorldState::~WorldState() {
  assetUpdates.loads.abandon();
  std::exchange(tickFunctions, {});
  schedule->dropFunctions();
  events.clear();
  graph.destroyAll();
  schedule->dropFunctions();
  events.clear();
}

SceneGraph& World::graph() { return state_.graph; }

Result<Ref<Spatial>> World::spawnClass(std::string_view className, std::string_view name, OnSpawn onSpawn) {
  const Result<const ClassView*> found = findClass(className);
  if (!found) return found.error();
  const detail::Factory& factory = found.value()->factory_;
  if (!factory.construct) {
    return Error{.cause = fmt::format("class \"{}\" cannot be spawned by name: it has no public default constructor",
                                      found.value()->name())};
  }
  detail::Spawning spawning(graph(), factory.info, name);
  const Ref<Spatial> object = factory.construct(spawning.memory());
  if (factory.hearsContacts) trackContacts(*object);
  spawning.finish(onSpawn == OnSpawn::Call);
  return object;
}

Ref<Node> World::root() const { return static_cast<Node*>(state_.graph.object(detail::kRootSlot)); }

std::vector<Spatial*> World::objectsOfClass(bool (*accept)(const Spatial* sample)) const {
  const SceneGraph& scene = state_.graph;
  std::vector<Spatial*> found;
  for (const std::uint16_t pool : scene.pools.inOrder()) {
    const std::span<const std::uint32_t> members = scene.pools.members(pool);
    if (members.empty() || !accept(scene.object(members[0]))) continue;
    for (const std::uint32_t slot : members) {
      if (scene.alive(slot)) found.push_back(scene.object(slot));
    }
  }
  return found;
}

std::size_t World::objectCount() const { return state_.graph.objectCount(); }

Collision& World::collision() { return state_.collision; }
Physics& World::physics() { return state_.physics; }
void World::trackContacts(const Spatial& object) { state_.contacts.listen(SceneGraph::slotOf(object)); }

TickId World::everyTick(std::function<void(float)> function, const TickOptions& options) {
  return state_.tickFunctions.add(std::move(function), options);
}
void World::cancel(TickId id) { state_.tickFunctions.cancel(id); }

std::uint64_t World::tick() const { return state_.tick; }
float World::tickSeconds() const { return state_.tickSeconds; }
double World::time() const { return static_cast<double>(state_.tick) / state_.tickRate; }
void World::setPaused(bool paused) { state_.stage.paused = paused; }
bool World::paused() const { return state_.stage.paused; }
Random& World::random() { return state_.random; }

bool World::replaying() const { return state_.mode != detail::PlayMode::Live; }
bool World::rewinding() const { return state_.mode == detail::PlayMode::Rewind; }

const Input& World::input() const { return state_.input; }
WindowSettings& World::window() { return state_.stage.window; }
void World::quit() { state_.quitting = true; }
bool World::quitting() const { return state_.quitting; }

Ref<Camera> World::camera() {
  if (!state_.graph.camera) {
    const Ref<Camera> replacement = spawn<Camera>("camera");
    state_.cameras.inherit(*replacement);
    state_.graph.camera = replacement;
  }
  return static_cast<Camera*>(state_.graph.camera.get());
}

void World::setCamera(Ref<Camera> camera) {
  if (&camera->world() != this) fail("setCamera() was given a camera from another world");
  state_.graph.camera = camera;
}

void World::addCamera(Ref<Camera> camera) {
  if (&camera->world() != this) fail("addCamera() was given a camera from another world");
  state_.cameras.add(camera);
}
void World::removeCamera(Ref<Camera> camera) { state_.cameras.remove(camera); }

Atmosphere& World::atmosphere() { return state_.atmosphere.settings; }

Color World::background() const { return Color::from(state_.stage.background.value); }
void World::setBackground(Color color) { state_.stage.background.value = color.rgba(); }

void World::setSun(Vec3 direction, Color color) {
  state_.stage.toSun = glm::dot(direction, direction) > 0 ? -glm::normalize(direction) : kUp;
  state_.stage.sun = color;
}
void World::setAmbient(Color color) { state_.stage.ambient = color; }

bool World::sunShadows() const { return state_.lights.sunShadows; }
float World::sunShadowDistance() const { return state_.lights.sunShadowDistance; }

void World::setSunShadows(bool on, float distance) {
  state_.lights.sunShadows = on;
  state_.lights.sunShadowDistance = distance;
}

GraphicsSettings& World::graphics() { return state_.stage.graphics; }

void World::setPartition(PartitionFactory factory) {
  state_.stage.partition = factory ? std::make_shared<const PartitionFactory>(std::move(factory)) : nullptr;
}

DebugLines& World::debug() { return state_.debugLines; }

const AssetRoot& World::assetRoot() const { return state_.assetRoot; }
MeshManager& World::meshes() { return state_.meshes; }
MaterialManager& World::materials() { return state_.materials; }
EffectManager& World::effects() { return state_.effects; }

const TickStats& World::tickStats() const { return state_.tickStats; }
const FrameStats& World::frameStats() const { return state_.frameStats; }

}  // namespace tercet
