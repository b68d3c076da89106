#pragma once

#include <optional>
#include <span>

#include "frame/mailbox.h"
#include "world/packet_writer.h"
#include "world/saving/interlude.h"

namespace tercet::detail {

// What enters a tick from outside.
struct TickInput {
  std::span<const InputEvent> events{};
  std::optional<std::uint64_t> loads{};  // how many background loads finish; if not given, the world's rules decide
  bool checked = false;
};

// The second stage of destruction, in every part of the world. Returns how many slots it has freed.
std::size_t freeDoomed(WorldState& state, bool callsHooks);

// A world and the order of its tick.
class Simulation {
 public:
  // With no `pictureSize`, it is found among the events that wait in `returns`.
  Simulation(WorldConfig config, Jobs& jobs, PacketMailbox& packets, ReturnMailbox& returns,
             std::optional<Vec2> pictureSize = std::nullopt);

  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;
  ~Simulation() { state_.interlude = nullptr; }

  World& world() { return state_.world; }

  // What the function asks to have saved, loaded or changed waits until it has returned.
  void setUp(const std::function<void(World&)>& function);

  // Runs one tick and sends its packet, which is true at the time `due`.
  void tick(Clock::time_point due = {});

  // The same, leaving the events in `returns` alone. Returns checkTick(), if that was asked for.
  std::uint64_t tick(const TickInput& input, Clock::time_point due);

  // After the set-up and each edit: does now what a query or a getter would do later, so that looking at the world
  // between ticks cannot change its course.
  void settle();

  // Shows the renderer what has changed since the last tick, at rest. It changes nothing that the game can see: the
  // next tick sends all of it again, and only that tick frees what has been destroyed.
  void sendBetweenTicks();

  void setMode(PlayMode mode);
  const LoadQueue::Delivered& loadsDelivered() const { return state_.assetUpdates.loads.delivered(); }

  // Those that have been given to a tick, and wait for a later one.
  std::span<const InputEvent> deferredEvents() const { return events_; }

 private:
  std::uint64_t runTick(const TickInput& input, Clock::time_point due);
  void readInput(std::span<const InputEvent> events);

  bool tracesIo_;
  WorldState state_;
  Jobs& jobs_;
  PacketMailbox& packets_;
  ReturnMailbox& returns_;
  PacketWriter writer_;
  Interlude interlude_{state_, writer_};
  StageTimer timer_;
  std::vector<InputEvent> events_;
  bool ticking_ = false;
};

}  // namespace tercet::detail
