#pragma once

#include <tercet/world/actions.h>
#include <tercet/world/input.h>

namespace tercet::detail {

// Which player has which pad.
class Seats {
 public:
  struct Seat {
    int pad = kNoPad;
    bool fixed = false;  // the game chose it
    bool lostPad = false;
    InputDevice device = InputDevice::Keyboard;
  };

  // `pressing` has a bit for each pad on which something was pressed.
  void beginTick(const Input& input, std::uint32_t pressing);

  int count() const { return count_; }
  void setCount(int count);
  void setPad(int player, int pad);

  Seat& operator[](int player) { return seats_[static_cast<std::size_t>(player)]; }
  const Seat& operator[](int player) const { return seats_[static_cast<std::size_t>(player)]; }

  bool plugged(int pad) const { return pad != kNoPad && (plugged_ >> pad & 1) != 0; }
  bool uses(int player, int pad) const { return (*this)[player].pad == pad || (player == 0 && anyPadWillDo()); }

 private:
  bool anyPadWillDo() const { return count_ == 1 && !seats_[0].fixed; }
  void offer(int pad, bool mayReplace);

  std::array<Seat, kMaxPlayers> seats_{};
  int count_ = 1;
  std::uint32_t plugged_ = 0;  // a bit for each pad
};

}  // namespace tercet::detail
