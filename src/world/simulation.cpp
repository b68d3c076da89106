#include "world/simulation.h"

#include "world/actions/action_table.h"
#include "world/audio/audio_sync.h"
#include "world/hud/hud_sync.h"
#include "world/particles/particle_sync.h"
#include "world/tick_check.h"
#include "world/tweens/schedule.h"

namespace tercet::detail {

std::size_t freeDoomed(WorldState& state, bool callsHooks) {
  const std::span<const std::uint32_t> freed = state.graph.sweep(callsHooks);
  for (const std::uint32_t slot : freed) state.bodies.setMotion(slot, {});
  state.animators.settle(freed);
  state.colliders.release(freed);
  state.rigidBodies.release(freed);
  state.contacts.release(freed);
  state.lights.release(freed);
  state.schedule->release(freed);
  state.particles->release(freed);
  state.hud->release(freed);
  return freed.size();
}

Simulation::Simulation(WorldConfig config, Jobs& jobs, PacketMailbox& packets, ReturnMailbox& returns,
                       std::optional<Vec2> pictureSize)
    : tracesIo_(config.traceIo),
      state_(std::move(config)),
      jobs_(jobs),
      packets_(packets),
      returns_(returns),
      writer_(state_, jobs) {
  state_.colliders.setJobs(jobs);
  state_.packets = &packets;
  state_.interlude = &interlude_;

  // A game knows the picture's size as it sets up. The other events wait for the first tick.
  if (pictureSize) {
    state_.input.apply({.kind = InputEvent::Kind::Resize, .position = *pictureSize});
  } else {
    returns_.collect(events_);
  }
  for (const InputEvent& event : events_) {
    if (event.kind == InputEvent::Kind::Resize) state_.input.apply(event);
  }
  state_.graph.pictureSize = state_.input.pictureSize();
}

void Simulation::setUp(const std::function<void(World&)>& function) {
  {
    const Interlude::Delay delay(interlude_);
    function(state_.world);
  }
  state_.graph.origins.endSetUp(state_.graph.slotCount());
  interlude_.run();
}

void Simulation::tick(Clock::time_point due) {
  returns_.collect(events_);
  tick(TickInput{}, due);
}

std::uint64_t Simulation::tick(const TickInput& input, Clock::time_point due) {
  if (std::exchange(ticking_, true)) fail("a tick was started from inside a tick");
  struct Finish {
    bool& ticking;
    ~Finish() { ticking = false; }
  } finish{ticking_};

  state_.graph.origins.endSetUp(state_.graph.slotCount());
  const std::uint64_t check = runTick(input, due);
  interlude_.run();
  return check;
}

std::uint64_t Simulation::runTick(const TickInput& input, Clock::time_point due) {
  const Interlude::Delay delay(interlude_);
  SceneGraph& graph = state_.graph;
  const float seconds = state_.tickSeconds;
  timer_.start(returns_.reports.asked());
  const bool paused = state_.stage.paused;
  if (!paused) ++state_.tick;
  readInput(input.events);
  state_.assetUpdates.beginTick(input.loads);
  state_.tickFunctions.beginTick();
  graph.updates.beginTick(graph);
  state_.actions->beginTick();
  state_.hud->beginTick();
  state_.audio->beginTick();
  timer_.lap(TimedStage::Input);

  std::size_t visited = paused ? 0 : state_.animators.advance();
  timer_.lap(TimedStage::Animation);
  if (!paused) state_.schedule->advance();
  state_.tickFunctions.run(false, seconds, paused);
  if (!paused) visited += graph.updates.run(graph, seconds);
  timer_.lap(TimedStage::Updates);
  if (!paused) {
    state_.bodies.integrate(graph.transforms, jobs_);
    visited += state_.bodies.all().size();
    visited += state_.rigidBodies.step();
  }
  timer_.lap(TimedStage::Physics);
  if (!paused) state_.contacts.report();  // which forgets changes that physics must see first
  timer_.lap(TimedStage::Contacts);
  const std::size_t deliveries = state_.events.run();
  timer_.lap(TimedStage::Events);
  state_.tickFunctions.run(true, seconds, paused);
  writer_.askSemantics();
  timer_.lap(TimedStage::Updates);

  const std::size_t freed = freeDoomed(state_, true);
  state_.audio->endTick();
  state_.assetUpdates.endTick();
  timer_.lap(TimedStage::Cleanup);

  Packet& packet = packets_.begin();
  writer_.write(packet);
  interlude_.putHeldBefore(packet);
  packet.due = due;
  packet.sent = Clock::now();
  state_.tickStats = {visited + freed + packet.objectRecords(), packet.objectRecords(), packet.objectBytes(),
                      deliveries};
  const TimedRun run{TimedRun::Kind::Tick, state_.tick, packet.bytes(), packet.objectRecords()};
  packets_.send();
  timer_.lap(TimedStage::Packet);
  const std::uint64_t check = input.checked ? checkTick(state_) : 0;
  timer_.lap(TimedStage::Hash);
  graph.forgetChanges();
  timer_.lap(TimedStage::Cleanup);
  returns_.reports.send(run, timer_);
  return check;
}

void Simulation::settle() {
  state_.world.camera();
  state_.animators.settle({});
  state_.colliders.current();
}

void Simulation::sendBetweenTicks() {
  Packet& packet = packets_.begin();
  writer_.writeBetweenTicks(packet);
  interlude_.putHeldBefore(packet);
  packet.due = packet.sent = Clock::now();
  packets_.send();
}

void Simulation::setMode(PlayMode mode) {
  state_.mode = mode;
  state_.events.setTraces(tracesIo_ && mode != PlayMode::Rewind);
}

void Simulation::readInput(std::span<const InputEvent> events) {
  state_.frameStats = returns_.stats();
  events_.insert(events_.end(), events.begin(), events.end());
  state_.input.advance(events_);
  state_.graph.pictureSize = state_.input.pictureSize();
  state_.quitting |= state_.input.quit_;
}

}  // namespace tercet::detail
