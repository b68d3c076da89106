#include "levels/saves/object_remaker.h"

#include <algorithm>

#include "reflect/unchecked.h"
#include "world/saving/interlude.h"

namespace tercet::detail {
namespace {

// Of makers within makers. Only a file that no game wrote goes deeper.
constexpr std::size_t kMostNestedMakers = 256;

std::uint64_t partKeyOf(std::uint32_t maker, std::uint32_t key) { return std::uint64_t{maker} << 32 | key; }

}  // namespace

ObjectRemaker::ObjectRemaker(WorldState& state, const LoadableWorld& loaded)
    : state_(state), graph_(state.graph), loaded_(loaded), bySlot_(loaded.saved.slotCount()), made_(bySlot_.size()) {
  for (const SavedObject& saved : loaded.saved.objects) {
    bySlot_[saved.slot] = &saved;
    if (saved.maker != kNone) parts_.emplace(partKeyOf(saved.maker, saved.partKey), &saved);
  }
  made_[kRootSlot] = true;
}

void ObjectRemaker::freeOnlySpareSlots() {
  std::vector<std::uint32_t> spare;
  for (const std::uint32_t slot : graph_.freeSlots()) {
    if (slot >= bySlot_.size()) spare.push_back(slot);
  }
  graph_.setFreeSlots(std::move(spare), loaded_.saved.slotCount());
}

void ObjectRemaker::removeOld() {
  for (std::uint16_t pool = 0; pool < graph_.pools.count(); ++pool) {
    for (const std::uint32_t slot : graph_.pools.members(pool)) {
      if (slot < bySlot_.size() && bySlot_[slot] && bySlot_[slot]->generation == graph_.entry(slot).generation)
        survivors_.emplace(slot, pool);
    }
  }
  // A world always has a camera. This one is a stray once the saved one is there.
  freeOnlySpareSlots();
  const Ref<Camera> standIn = state_.world.spawn<Camera>();
  state_.world.setCamera(standIn);
  state_.interlude->removeAllBut({standIn});
  freeOnlySpareSlots();
}

void ObjectRemaker::construct() {
  std::unordered_set<void*> wanted;
  for (const SavedObject& saved : loaded_.saved.objects) {
    if (void* cell = graph_.origins.founder(saved.slot).memory; cell && saved.generation == 0) wanted.insert(cell);
  }
  cells_ = graph_.pools.takeCells([&](void* cell) { return wanted.contains(cell); });
  graph_.pools.setTypeOrder(loaded_.saved.typeOrder);
  graph_.origins.guide = this;

  // The camera comes first, for the constructors that ask for it.
  if (!loaded_.saved.cameras.empty()) {
    const SavedObject& saved = *bySlot_[loaded_.saved.cameras[0]];
    constructWithMakers(saved);
    if (auto* camera = dynamic_cast<Camera*>(objectOf(saved))) state_.world.setCamera(camera);
  }
  for (const SavedObject* saved : bySlot_) {
    if (saved) constructWithMakers(*saved);
  }
  graph_.origins.guide = nullptr;
  for (const auto& [cell, pool] : std::exchange(cells_, {})) graph_.pools.free(pool, cell);
  link();
}

// A part that its maker no longer makes is made by itself.
void ObjectRemaker::constructWithMakers(const SavedObject& saved) {
  std::vector<const SavedObject*> chain;
  for (std::uint32_t slot = saved.slot; slot != kNone && !made_[slot] && chain.size() < kMostNestedMakers;
       slot = bySlot_[slot]->maker)
    chain.push_back(bySlot_[slot]);
  for (; !chain.empty(); chain.pop_back()) {
    if (made_[chain.back()->slot]) continue;
    next_ = chain.back();
    const ClassView& view = nearestSpawnable(*loaded_.classes[next_->objectClass]);
    static_cast<void>(state_.world.spawnClass(view.name(), next_->name, OnSpawn::LeaveToCaller));
  }
}

// The Refs and pointers that code outside the objects holds go on naming an object that is the same one. Any others
// must not come to name a stranger, so that gets a generation that its slot has never had.
SpawnGuide::Place ObjectRemaker::placeFor(const ClassInfo& info, std::uint16_t pool, std::uint32_t maker,
                                          std::uint32_t key) {
  const SavedObject* saved = std::exchange(next_, nullptr);
  if (const auto part = saved ? parts_.end() : parts_.find(partKeyOf(maker, key)); part != parts_.end()) {
    saved = part->second;
    if (saved->exactClass && Unchecked::typeOf(*loaded_.classes[saved->objectClass]) != *info.type) return {};
  }
  if (!saved || made_[saved->slot]) return {};
  const std::uint32_t slot = saved->slot;
  made_[slot] = true;

  const Origins::Founder& founder = graph_.origins.founder(slot);
  const bool isFounder = saved->generation == 0 && founder.memory && founder.pool == pool;
  const auto survivor = survivors_.find(slot);
  const bool isSame = isFounder || (survivor != survivors_.end() && survivor->second == pool);
  graph_.openSlot(slot, isSame ? std::optional(saved->generation) : std::nullopt);
  return {slot, isFounder && cells_.erase(founder.memory) != 0 ? founder.memory : nullptr};
}

void ObjectRemaker::link() {
  for (const SavedObject& saved : std::span(loaded_.saved.objects).subspan(1)) {
    if (!objectOf(saved)) continue;
    const bool hasParent = dynamic_cast<Node*>(objectOf(*bySlot_[saved.parent])) != nullptr;
    graph_.hierarchy.unlink(saved.slot);
    graph_.hierarchy.link(saved.slot, hasParent ? saved.parent : kRootSlot);
    graph_.transforms.note(saved.slot, Transforms::kCut);
    graph_.names.set(saved.slot, saved.name);
  }
  graph_.names.set(kRootSlot, loaded_.saved.objects[0].name);
}

bool ObjectRemaker::isNewPart(std::uint32_t slot) const {
  for (std::uint32_t maker = slot; (maker = graph_.origins.part(maker).maker) != kNone;) {
    if (holds(maker)) return graph_.origins.part(maker).count != bySlot_[maker]->partCount;
  }
  return false;
}

void ObjectRemaker::destroyStrays() {
  const std::vector<std::uint32_t>& cameras = loaded_.saved.cameras;
  if (auto* camera = dynamic_cast<Camera*>(cameras.empty() ? nullptr : objectOf(*bySlot_[cameras[0]])))
    state_.world.setCamera(camera);
  for (std::uint32_t slot = loaded_.saved.slotCount(); slot < graph_.slotCount(); ++slot) {
    if (graph_.alive(slot) && !isNewPart(slot) && graph_.object(slot) != graph_.camera.get()) graph_.doom(slot);
  }
}

void ObjectRemaker::restoreOrders() {
  std::vector<const SavedObject*> objects;
  for (const SavedObject& saved : loaded_.saved.objects) {
    if (objectOf(saved)) objects.push_back(&saved);
  }
  std::ranges::stable_sort(objects, {}, &SavedObject::namePlace);
  for (const SavedObject* saved : objects) {
    if (saved->namePlace != 0) graph_.names.set(saved->slot, {});
    graph_.names.set(saved->slot, saved->name);
  }
  std::ranges::stable_sort(objects, {}, &SavedObject::updatePlace);
  for (const SavedObject* saved : objects) graph_.updates.moveToEnd(saved->slot);
  graph_.pools.sortMembers([this](std::uint32_t slot) { return holds(slot) ? bySlot_[slot]->classPlace : kNone; });

  std::vector<std::uint32_t> free;
  for (std::uint32_t slot = graph_.slotCount(); slot-- > 0;) {
    if (!graph_.alive(slot) && (slot >= bySlot_.size() || bySlot_[slot])) free.push_back(slot);
  }
  free.insert(free.end(), loaded_.saved.freeSlots.begin(), loaded_.saved.freeSlots.end());
  graph_.setFreeSlots(std::move(free), 0);
}

}  // namespace tercet::detail
