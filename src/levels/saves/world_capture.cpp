#include <fmt/core.h>
#include <tercet/levels/saved_game.h>

#include "levels/saves/value_coder.h"
#include "levels/saves/world_saving.h"
#include "reflect/unchecked.h"
#include "world/tweens/schedule.h"
#include "world/world_state.h"

namespace tercet::detail {
namespace {

class WorldCapture {
 public:
  WorldCapture(WorldState& state, Losses& losses)
      : state_(state), graph_(state.graph), losses_(losses), keeper_(state.world) {}

  Result<SavedWorld> run() && {
    saved_.tick = state_.tick;
    saved_.random = state_.random.state();
    numberNamesakes();
    saved_.objects.reserve(graph_.objectCount());
    for (std::uint32_t slot = kRootSlot; slot != kNone;
         slot = graph_.hierarchy.next(slot, kRootSlot, graph_.alive(slot))) {
      if (graph_.alive(slot)) takeObject(slot);
    }
    takeOrders();
    takeSurroundings();
    takeEngineParts();
    noteAssetLosses(*state_.world.root());
    Result<std::string> assets = std::move(keeper_).text(losses_);
    if (!assets) return assets.error();
    saved_.assets = std::move(assets).value();
    return std::move(saved_);
  }

 private:
  void numberNamesakes() {
    namePlaces_.resize(graph_.slotCount());
    for (std::uint32_t first = 0; first < graph_.slotCount(); ++first) {
      if (graph_.names.name(first).empty() || graph_.names.first(graph_.names.name(first)) != first) continue;
      std::uint32_t place = 0;
      for (std::uint32_t slot = first; slot != kNone; slot = graph_.names.next(slot)) namePlaces_[slot] = place++;
    }
  }

  std::uint32_t numberOf(const ClassView& view) {
    const auto [entry, isNew] = classNumbers_.try_emplace(&view, static_cast<std::uint32_t>(saved_.classes.size()));
    if (!isNew) return entry->second;
    // A later version of the game may take a built-in class's name for its own.
    const bool needsPrefix = view.builtIn() && !view.name().starts_with("tercet.");
    SavedClass& saved = saved_.classes.emplace_back(SavedClass{(needsPrefix ? "tercet." : "") + view.name()});
    for (const PropertyView& property : view.properties()) {
      saved.properties.push_back({property.name, property.type.kind});
      for (const Choice& choice : property.type.choices)
        saved.properties.back().choices.push_back({choice.name, choice.value});
    }
    return entry->second;
  }

  void takeObject(std::uint32_t slot) {
    const Spatial& object = *graph_.object(slot);
    const ClassView& view = classOf(object);
    const Origins::Part& part = graph_.origins.part(slot);
    const bool isPart = part.maker != kNone && graph_.entry(part.maker).generation == part.makerGeneration;
    SavedObject& saved =
        saved_.objects.emplace_back(SavedObject{.slot = slot,
                                                .generation = graph_.entry(slot).generation,
                                                .parent = graph_.hierarchy.parent(slot),
                                                .objectClass = numberOf(view),
                                                .exactClass = Unchecked::typeOf(view) == typeid(object),
                                                .name = object.name(),
                                                .maker = isPart ? part.maker : kNone,
                                                .partKey = isPart ? part.key : 0,
                                                .partCount = part.count,
                                                .namePlace = namePlaces_[slot],
                                                .classPlace = graph_.pools.placeOf(slot),
                                                .updatePlace = graph_.updates.order(slot),
                                                .awake = object.awake(),
                                                .rotation = graph_.transforms.pose(slot).rotation});
    const bool remakable = saved.exactClass && view.spawnable();
    if (!isPart && !remakable) {
      losses_.add(
          object.name(), view,
          fmt::format(
              R"(it will be loaded as a plain "{}", since its own class lacks a reflect() or a public default constructor)",
              nearestSpawnable(view).name()));
    }
    takeValues(object, view, saved);
    saved.parameters = keeper_.parameters(graph_.parameters.of(slot));
    if (const auto* camera = dynamic_cast<const Camera*>(&object)) {
      saved.camera = SavedCamera{camera->worldUp(), camera->viewport(), camera->background(),
                                 keeper_.image(camera->target()), keeper_.screenEffects(camera->screenEffects())};
    }
    if (const auto* holder = dynamic_cast<const PrefabHolder*>(&object); holder && remakable) {
      SavedHolder& kept = saved.holder.emplace(SavedHolder{keeper_.prefab(holder->prefab, view)});
      for (const Ref<Spatial>& instance : holder->instances) kept.instances.push_back(ValueCoder::slotOf(instance));
    }
    noteAssetLosses(object);
  }

  void takeValues(const Spatial& object, const ClassView& view, SavedObject& saved) {
    scratch_.clear();
    Archive archive = Archive::writingTo(scratch_);
    for (const PropertyView& property : view.properties()) {
      Value value = Unchecked::get(property, object);
      coder_.transfer(archive, property.type.kind, value);
    }
    saved.values = scratch_;
    if (const auto* more = dynamic_cast<const SavesValues*>(&object)) {
      std::vector<Value> values = more->saveValues();
      Archive extra = Archive::writingTo(saved.moreValues);
      coder_.transfer(extra, values);
    }
  }

  void noteAssetLosses(const Spatial& object) {
    for (const std::string& loss : keeper_.takeLosses())
      losses_.add(object.name(), classOf(object), "the file cannot hold " + loss);
  }

  void takeOrders() {
    // Those at the top that will be used last are as good as never used, and a load leaves some behind.
    std::span<const std::uint32_t> free = graph_.freeSlots();
    std::uint32_t count = graph_.slotCount();
    for (; !free.empty() && free.front() == count - 1; --count) free = free.subspan(1);
    saved_.freeSlots.assign(free.begin(), free.end());
    for (const std::uint32_t slot : graph_.doomedSlots()) saved_.freeSlots.push_back(slot);

    saved_.typeOrder = graph_.pools.typeOrder();
    for (const Bodies::Body& body : state_.bodies.all()) {
      if (graph_.alive(body.slot)) saved_.moving.push_back(body.slot);
    }
    if (graph_.camera) saved_.cameras.push_back(ValueCoder::slotOf(graph_.camera));
    for (const Ref<Camera>& camera : state_.cameras.added()) saved_.cameras.push_back(ValueCoder::slotOf(camera));
    saved_.functions = state_.tickFunctions.save();
    saved_.timerCount = state_.schedule->functionCount();
  }

  void takeSurroundings() {
    World& world = state_.world;
    const Stage& stage = state_.stage;
    saved_.surroundings = {world.background(),
                           stage.sun,
                           stage.ambient,
                           stage.toSun,
                           world.physics().gravity(),
                           world.sunShadows(),
                           world.sunShadowDistance(),
                           world.atmosphere(),
                           keeper_.image(world.atmosphere().sky.picture)};
  }

  void takeEngineParts() {
    SavedWiring wiring = SavedWiring::of(state_.events);
    Archive wires = Archive::writingTo(saved_.wiring), clips = Archive::writingTo(saved_.clips);
    Archive contacts = Archive::writingTo(saved_.contacts), physics = Archive::writingTo(saved_.physics);
    coder_.transfer(wires, wiring);
    state_.animators.save(clips);
    state_.colliders.save(contacts);
    state_.contacts.save(contacts);
    state_.rigidBodies.save(physics);
  }

  WorldState& state_;
  SceneGraph& graph_;
  Losses& losses_;
  AssetKeeper keeper_;
  ValueCoder coder_{keeper_};
  SavedWorld saved_;
  std::unordered_map<const ClassView*, std::uint32_t> classNumbers_;
  std::vector<std::uint32_t> namePlaces_;  // by slot
  std::string scratch_;
};

}  // namespace

Result<SavedWorld> captureWorld(WorldState& state, Losses& losses) { return WorldCapture(state, losses).run(); }

const ClassView& nearestSpawnable(const ClassView& objectClass) {
  const ClassView* view = &objectClass;
  while (!view->spawnable() && view->base()) view = view->base();
  return *view;
}

}  // namespace tercet::detail
