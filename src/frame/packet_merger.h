#pragma once

#include "core/column.h"
#include "frame/packet.h"

namespace tercet::detail {

// Folds new ticks into a packet that the renderer has not taken yet, at a cost that follows the new ticks alone.
class PacketMerger {
 public:
  void merge(Packet& waiting, Packet& latest);

  std::size_t heldBytes() const { return heldBy(looks_, states_, scales_, poses_, moving_); }

 private:
  // Where each slot's record lies. Entries left from other packets are told apart by the record that they point to.
  using Index = SparseColumn<std::uint32_t>;

  void beginWith(const Packet& waiting);

  Index looks_, states_, scales_, poses_;
  std::vector<std::uint32_t> moving_;  // the pose records of the waiting packet's latest tick
};

}  // namespace tercet::detail
