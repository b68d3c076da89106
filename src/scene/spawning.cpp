#include <tercet/scene/spawning.h>

#include "scene/scene_graph.h"

namespace tercet {
namespace {

// How Spatial's constructor learns its slot, with no parameter for every game class to pass along.
// It is set only during spawn(), so worlds share nothing through it.
thread_local detail::Spawning* innermostSpawning = nullptr;

}  // namespace

Spatial::Spatial() {
  detail::Spawning* spawning = innermostSpawning;
  if (!spawning || std::exchange(spawning->claimed_, true)) {
    fail("a scene object cannot be a variable or a member: make it with World::spawn() and keep a Ref");
  }
  graph_ = &spawning->graph_;
  slot_ = spawning->slot_;
  pool_ = spawning->pool_;
  graph_->setObject(slot_, this);
}

namespace detail {

Spawning::Spawning(SceneGraph& graph, const ClassInfo& info, std::string_view name)
    : graph_(graph), outer_(std::exchange(innermostSpawning, this)), pool_(graph.pools.poolFor(info)) {
  Origins& origins = graph.origins;
  const std::uint32_t maker = outer_ && &outer_->graph_ == &graph ? outer_->slot_ : kNone;
  const std::uint32_t key = origins.beginSpawn(maker, name);
  const SpawnGuide::Place place =
      origins.guide ? origins.guide->placeFor(info, pool_, maker, key) : SpawnGuide::Place{};
  slot_ = place.slot != kNone ? place.slot : graph.addSlot();
  memory_ = place.memory ? place.memory : graph.pools.allocate(pool_);
  if (maker != kNone) origins.notePart(slot_, {maker, graph.entry(maker).generation, key});
  if (!name.empty()) graph.names.set(slot_, name);
  if (info.updates) graph.updates.add(slot_);
}

Spawning::~Spawning() {
  if (finished_) return;
  innermostSpawning = outer_;
  graph_.origins.endSpawn(!outer_ || &outer_->graph_ != &graph_);
  graph_.doom(slot_);
  graph_.abandon(slot_);
  graph_.pools.free(pool_, memory_);
}

void Spawning::finish(bool callsHook) {
  finished_ = true;
  innermostSpawning = outer_;
  graph_.origins.endSpawn(!outer_ || &outer_->graph_ != &graph_);
  graph_.pools.addMember(pool_, slot_);
  const Origins::ObjectCode hook(graph_.origins, slot_);
  if (callsHook && graph_.alive(slot_)) graph_.object(slot_)->onSpawn();
}

}  // namespace detail
}  // namespace tercet
