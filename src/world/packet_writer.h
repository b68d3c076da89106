#pragma once

#include "core/slot_sorter.h"
#include "frame/packet.h"
#include "world/world_state.h"

namespace tercet::detail {

// Turns what changed in a tick into records for the renderer.
class PacketWriter {
 public:
  PacketWriter(WorldState& state, Jobs& jobs) : state_(state), jobs_(jobs) {}

  // This runs game code, which may change anything, so it comes before what has been destroyed is freed.
  void askSemantics();

  void write(Packet& packet);

  // What has changed since the last tick, all of which the next write() sends again.
  void writeBetweenTicks(Packet& packet);

 private:
  void writeStage(Packet& packet);
  void writeStates(Packet& packet);
  void writeMotion(Packet& packet);
  void writeStillPoses(Packet& packet);
  void hideDoomed(Packet& packet);
  void writeLines(Packet& packet);
  void writeLabels(Packet& packet);

  WorldState& state_;
  Jobs& jobs_;
  SlotSorter sorter_;
  History<Vec4> background_;
  EffectChanges asked_;  // its semantics go with the next write()
};

}  // namespace tercet::detail
