#pragma once

#include <algorithm>
#include <span>

#include "core/held_bytes.h"
#include "core/scratch_vector.h"
#include "core/slots.h"

namespace tercet::detail {

// A game tends to move the same objects in the same order in each tick. This is the last tick's list of slots, and how
// far along it this tick has come. It is only a guess, and every slot that it gives is one that exists.
class ExpectedMoves {
 public:
  static constexpr std::size_t kLookAhead = 32;

  // The room that a list needs after its last slot.
  static constexpr std::size_t kPadding = kLookAhead + 1;

  ExpectedMoves() { restart(0); }
  ExpectedMoves(const ExpectedMoves&) = delete;
  ExpectedMoves& operator=(const ExpectedMoves&) = delete;

  // Takes the first `count` of `slots`, and leaves in their place a list as long, with any contents.
  void exchange(ScratchVector<std::uint32_t>& slots, std::size_t count) {
    slots_.swap(slots);
    if (slots.size() != slots_.size()) {
      slots.clear();
      slots.reserve(slots_.capacity());
      slots.resize(slots_.size());
    }
    restart(count);
  }

  // Past the end, these give the root.
  std::uint32_t next() const { return *next_; }
  std::uint32_t later() const { return next_[kLookAhead]; }

  // The next `most`, or all that are left. It is safe to read kLookAhead beyond them.
  std::span<const std::uint32_t> upTo(std::size_t most) const {
    return {next_, std::min(most, static_cast<std::size_t>(end_ - next_))};
  }

  void advance(std::size_t count) { next_ += upTo(count).size(); }

  // Goes on from after `slot`, if it is among the next `within`. Those before it have not moved in this tick.
  void skipPast(std::uint32_t slot, std::size_t within) {
    const std::uint32_t* const limit = next_ + upTo(within).size();
    const std::uint32_t* const found = std::find(next_, limit, slot);
    if (found != limit) next_ = found + 1;
  }

  std::size_t heldBytes() const { return heldBy(slots_); }

 private:
  void restart(std::size_t count) {
    if (slots_.size() < count + kPadding) slots_.resize(count + kPadding);
    std::fill_n(slots_.data() + count, kPadding, kRootSlot);
    next_ = slots_.data();
    end_ = next_ + count;
  }

  ScratchVector<std::uint32_t> slots_;
  const std::uint32_t *next_ = nullptr, *end_ = nullptr;
};

}  // namespace tercet::detail
