#include <fmt/core.h>

#include <algorithm>

#include "levels/saves/object_remaker.h"
#include "levels/saves/property_restorer.h"
#include "levels/saves/save_file.h"
#include "world/saving/interlude.h"
#include "world/tweens/schedule.h"

namespace tercet::detail {
namespace {

class WorldRestore {
 public:
  WorldRestore(WorldState& state, const LoadableWorld& loaded, Losses& losses)
      : state_(state), graph_(state.graph), loaded_(loaded), saved_(loaded.saved), losses_(losses) {}

  void run() {
    graph_.origins.endSetUp(graph_.slotCount());
    const Origins::ObjectCode objectCode(graph_.origins);
    emptyWorld();
    remaker_.construct();
    remaker_.destroyStrays();
    restoreValues();
    remaker_.destroyStrays();
    restoreClips();

    // From here on, nothing counts as new or as having moved, and so physics and contacts can go on as they were.
    state_.interlude->flush();
    remaker_.restoreOrders();
    restoreMotion();
    restoreSurroundings();
    forEachObject([](const SavedObject& saved, Spatial& object) { object.setAwake(saved.awake); });
    callHooks();
    forEachObject([this](const SavedObject& saved, Spatial& object) {
      if (unsettled_[saved.slot]) properties_.compare(saved, object, losses_);
    });
  }

 private:
  template <class Visit>
  void forEachObject(const Visit& visit) {
    for (const SavedObject& saved : saved_.objects) {
      if (Spatial* object = remaker_.objectOf(saved)) visit(saved, *object);
    }
  }

  void emptyWorld() {
    state_.tickFunctions.suspend();
    WiringRestorer::empty(state_.events);
    remaker_.removeOld();
    state_.contacts.startAfresh();
    state_.rigidBodies.reset();
    state_.interlude->resetSurroundings();
    state_.tick = saved_.tick;
    state_.random = Random(saved_.random);
    state_.schedule->followLoad();
  }

  // Twice, since a setter may change another property, or another object.
  void restoreValues() {
    for (int pass = 0; pass < 2; ++pass)
      forEachObject([this](const SavedObject& saved, Spatial& object) { properties_.set(saved, object); });
    forEachObject([this](const SavedObject& saved, Spatial& object) {
      if (auto* camera = dynamic_cast<Camera*>(saved.camera ? &object : nullptr))
        restoreCamera(*camera, saved.camera.value_or(SavedCamera()));
      if (auto* holder = dynamic_cast<PrefabHolder*>(saved.holder ? &object : nullptr))
        restoreHolder(*holder, saved.holder.value_or(SavedHolder()));
      graph_.parameters.release(saved.slot);
      for (const auto& [name, value] : KeptAssets::at(loaded_.kept.parameters, saved.parameters))
        graph_.parameters.set(saved.slot, name, value);
      graph_.transforms.setPose(saved.slot, graph_.transforms.pose(saved.slot).position, saved.rotation);
      properties_.giveMoreValues(saved, object);
    });
  }

  void restoreCamera(Camera& camera, const SavedCamera& saved) const {
    camera.setWorldUp(saved.worldUp);
    camera.setViewport(saved.viewport);
    camera.setBackground(saved.background);
    camera.setScreenEffects(KeptAssets::at(loaded_.kept.screenEffects, saved.screenEffects));
    // drawToImage() would make another than the one that the saved materials show.
    const_cast<ImagePtr&>(camera.target()) = KeptAssets::at(loaded_.kept.images, saved.target);
  }

  void restoreHolder(PrefabHolder& holder, const SavedHolder& saved) const {
    holder.prefab = KeptAssets::at(loaded_.kept.prefabs, saved.prefab);
    holder.instances.clear();
    for (const std::uint32_t slot : saved.instances) holder.instances.push_back(coder_.objectAt(slot));
  }

  void restoreClips() {
    Archive clips = Archive::readingFrom(saved_.clips);
    state_.animators.settle({});
    state_.animators.restore(clips);
  }

  void restoreMotion() {
    std::vector<std::pair<std::uint32_t, Motion>> motions;
    for (const std::uint32_t slot : saved_.moving) {
      motions.emplace_back(slot, state_.bodies.motion(slot));
      state_.bodies.setMotion(slot, {});
    }
    for (const auto& [slot, motion] : motions) state_.bodies.setMotion(slot, motion);

    state_.world.physics().setGravity(saved_.surroundings.gravity);
    state_.contacts.startAfresh();
    Archive contacts = Archive::readingFrom(saved_.contacts), physics = Archive::readingFrom(saved_.physics);
    state_.colliders.restore(contacts);
    state_.contacts.restore(contacts);
    if (saved_.physicsLayout == kSavedPhysicsLayout) state_.rigidBodies.restore(physics);
  }

  void restoreSurroundings() {
    World& world = state_.world;
    const SavedSurroundings& around = saved_.surroundings;
    world.setBackground(around.background);
    world.setAmbient(around.ambient);
    world.setSunShadows(around.sunShadows, around.sunShadowDistance);
    state_.stage.sun = around.sun;
    state_.stage.toSun = around.toSun;
    world.atmosphere() = around.atmosphere;
    world.atmosphere().sky.picture = KeptAssets::at(loaded_.kept.images, around.skyPicture);
    state_.random = Random(saved_.random);

    for (const Ref<Camera>& camera : state_.cameras.added()) world.removeCamera(camera);
    for (std::size_t i = 1; i < saved_.cameras.size(); ++i) {
      if (const Ref<Camera> camera = coder_.objectAt(saved_.cameras[i]).as<Camera>()) world.addCamera(camera);
    }
  }

  void callHooks() {
    SavedWiring wiring;
    Archive wires = Archive::readingFrom(saved_.wiring);
    coder_.transfer(wires, wiring);
    WiringRestorer restorer(state_.events, std::move(wiring));
    restorer.beforeHooks();

    // onLoad() may mend a property, or change one on purpose. Only what is wrong both before and after is told of.
    unsettled_.resize(saved_.slotCount());
    forEachObject([this](const SavedObject& saved, Spatial& object) {
      Losses early;
      properties_.compare(saved, object, early);
      unsettled_[saved.slot] = !early.empty();
    });
    forEachObject([](const SavedObject&, Spatial& object) { object.onLoad(); });

    for (const SavedLink& link : restorer.afterHooks()) {
      lose(link.source,
           !link.needsCode
               ? fmt::format(R"(its connection from "{}" to "{}" is lost: one of them is no longer declared)",
                             link.output, link.input)
               : "a connection to a lambda, or to what reflect() does not declare, is lost: make it in the set-up, a "
                 "constructor or onLoad()");
    }
    for (const TickFunctions::Mark& function : state_.tickFunctions.resume(saved_.functions))
      lose(coder_.objectAt(function.owner),
           "a function given to everyTick() is lost: give it in the set-up, a constructor or onLoad()");
    if (state_.schedule->functionCount() < saved_.timerCount)
      lose({},
           "a function given to after() or every() is lost: use a Timer, or send() with a delay, or give it again in "
           "onLoad()");
  }

  void lose(const Ref<Spatial>& object, std::string what) {
    losses_.add(object ? object->name() : "the world", classOf(object ? *object : *state_.world.root()),
                std::move(what));
  }

  WorldState& state_;
  SceneGraph& graph_;
  const LoadableWorld& loaded_;
  const SavedWorld& saved_;
  Losses& losses_;
  ObjectRemaker remaker_{state_, loaded_};
  PropertyRestorer properties_{loaded_, &graph_};
  ValueCoder coder_{loaded_.kept, &graph_};
  std::vector<bool> unsettled_;  // by slot
};

bool valuesAreReadable(const LoadableWorld& loaded) {
  PropertyRestorer properties(loaded, nullptr);
  SavedWiring wiring;
  Archive wires = Archive::readingFrom(loaded.saved.wiring);
  ValueCoder(loaded.kept, nullptr).transfer(wires, wiring);
  return wires.finished() && std::ranges::all_of(loaded.saved.objects,
                                                 [&](const SavedObject& saved) { return properties.readable(saved); });
}

}  // namespace

Result<LoadableWorld> LoadableWorld::read(World& world, std::string_view fileBytes) {
  const WorldState& state = WorldState::of(world);
  const Result<SaveFile> file = SaveFile::open(fileBytes, state.outside.game, state.tickRate);
  const Result<std::string> bytes = file ? file.value().unpackWorld() : file.error();
  if (!bytes) return bytes.error();
  std::optional<SavedWorld> saved = SavedWorld::decode(bytes.value());
  if (!saved) return Error{.cause = "is damaged: its objects make no sense"};

  LoadableWorld loaded{std::move(*saved)};
  for (const SavedClass& each : loaded.saved.classes) {
    const Result<const ClassView*> found = findClass(each.name);
    if (!found) return Error{.cause = "is from another version of this game: " + found.error().cause};
    loaded.classes.push_back(found.value());
  }
  Result<KeptAssets> kept = KeptAssets::read(world, loaded.saved.assets);
  if (!kept) return kept.error();
  loaded.kept = std::move(kept).value();
  if (!valuesAreReadable(loaded)) return Error{.cause = "is damaged: its values make no sense"};
  return loaded;
}

void restoreWorld(WorldState& state, const LoadableWorld& loaded, Losses& losses) {
  WorldRestore(state, loaded, losses).run();
}

}  // namespace tercet::detail
