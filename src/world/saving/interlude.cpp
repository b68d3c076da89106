#include "world/saving/interlude.h"

#include <tercet/world/particles.h>

#include "world/audio/audio_sync.h"
#include "world/simulation.h"

namespace tercet::detail {

Interlude::Interlude(WorldState& state, PacketWriter& writer)
    : state_(state),
      writer_(writer),
      usualBackground_(state.world.background()),
      usualGravity_(state.physics.gravity()) {}

void Interlude::save(Work work) {
  saves_.push_back(std::move(work));
  run();
}

void Interlude::replace(Work work) {
  replacement_ = std::move(work);
  run();
}

// What the work asks for in turn waits for the next run, so none goes on for ever. Only a new level's saves do not.
void Interlude::run() {
  if ((saves_.empty() && !replacement_) || delays_ > 0 || state_.graph.origins.inObjectCode()) return;
  const Delay delay(*this);
  runSaves();
  if (!replacement_) return;
  std::exchange(replacement_, nullptr)();
  runSaves();
}

void Interlude::runSaves() {
  for (const Work& work : std::exchange(saves_, {})) work();
}

void Interlude::removeAllBut(const std::unordered_set<Ref<Spatial>>& kept) {
  SceneGraph& graph = state_.graph;
  const Origins::ObjectCode destructors(graph.origins);
  for (bool any = true; std::exchange(any, false);) {  // again if a destructor spawns
    for (const Ref<Spatial>& top : state_.world.root()->children()) {
      if (kept.contains(top)) continue;
      top->destroy();
      any = true;
    }
    graph.sweep(false);
  }
  flush();
  state_.audio->picker.forgetPlaces();
  clearParticles(state_.world);
}

void Interlude::resetSurroundings() {
  World& world = state_.world;
  world.setPaused(false);
  world.setBackground(usualBackground_);
  world.setSunShadows(false);
  world.atmosphere() = {};
  world.physics().setGravity(usualGravity_);
  state_.lights.setDefaults();
}

void Interlude::flush() {
  freeDoomed(state_, false);
  Packet packet;
  writer_.write(packet);
  state_.graph.forgetChanges();
  if (held_) return held_->merger.merge(held_->packet, packet);
  held_ = std::make_unique<Held>();
  std::swap(held_->packet, packet);
}

void Interlude::putHeldBefore(Packet& packet) {
  if (!held_) return;
  const bool betweenTicks = packet.betweenTicks;
  held_->merger.merge(held_->packet, packet);
  std::swap(held_->packet, packet);
  packet.span = 1;
  packet.betweenTicks = betweenTicks;
  held_.reset();
}

}  // namespace tercet::detail
