#pragma once

#include "frame/mailbox.h"
#include "world/packet_writer.h"

namespace tercet::detail {

// A world and the order of its tick.
class Simulation {
 public:
  Simulation(WorldConfig config, Jobs& jobs, PacketMailbox& packets, ReturnMailbox& returns);

  World& world() { return state_.world; }

  // Runs one tick and sends its packet, which is true at the time `due`.
  void tick(Clock::time_point due = {});

 private:
  void readInput();

  WorldState state_;
  Jobs& jobs_;
  PacketMailbox& packets_;
  ReturnMailbox& returns_;
  PacketWriter writer_;
  StageTimer timer_;
  std::vector<InputEvent> events_;
  bool ticking_ = false;
};

}  // namespace tercet::detail
