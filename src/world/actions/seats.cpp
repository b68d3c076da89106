#include "world/actions/seats.h"

#include <utility>

namespace tercet::detail {

void Seats::beginTick(const Input& input, std::uint32_t pressing) {
  const std::uint32_t before = std::exchange(plugged_, 0);
  for (int pad = 0; pad < kMaxPads; ++pad) plugged_ |= input.pad(pad).plugged() ? 1u << pad : 0;
  for (Seat& seat : seats_) seat.lostPad = seat.pad != kNoPad && ((before & ~plugged_) >> seat.pad & 1) != 0;

  // A spare pad that only lies there takes nobody's place, so that a pad which is pulled out can come back to its own.
  const std::uint32_t active = plugged_ & (~before | pressing);
  for (int pad = 0; pad < kMaxPads; ++pad) {
    if ((active >> pad & 1) != 0) offer(pad, true);
    if ((pressing >> pad & 1) != 0 && anyPadWillDo()) seats_[0].pad = pad;
  }
}

void Seats::setCount(int count) {
  count_ = count;
  for (int player = count; player < kMaxPlayers; ++player) {
    if (!(*this)[player].fixed) (*this)[player].pad = kNoPad;
  }
  for (int pad = 0; pad < kMaxPads; ++pad) {
    if (plugged(pad)) offer(pad, false);
  }
}

void Seats::setPad(int player, int pad) {
  for (Seat& seat : seats_) {
    if (pad != kNoPad && seat.pad == pad) seat = {};
  }
  (*this)[player].pad = pad;
  (*this)[player].fixed = true;
  setCount(count_);
}

// A player whose pad has gone comes before one who never had any.
void Seats::offer(int pad, bool mayReplace) {
  Seat *bereft = nullptr, *empty = nullptr;
  for (int player = count_ - 1; player >= 0; --player) {
    Seat& seat = (*this)[player];
    if (seat.pad == pad) return;
    if (seat.pad == kNoPad && !seat.fixed) empty = &seat;
    if (seat.pad != kNoPad && !seat.fixed && !plugged(seat.pad) && mayReplace) bereft = &seat;
  }
  if (Seat* taker = bereft ? bereft : empty) taker->pad = pad;
}

}  // namespace tercet::detail
