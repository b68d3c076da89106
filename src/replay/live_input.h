#pragma once

#include <tercet/world/input.h>

#include <bitset>
#include <optional>
#include <span>
#include <vector>

namespace tercet::detail {

class Simulation;

// The player's input on its way to the next tick. What they do while the game is paused or replayed never reaches it:
// the next live tick learns only how the keys, the pads, the mouse and the window then stand.
class LiveInput {
 public:
  // `heard` is whether the game is taking input now.
  void add(std::span<const InputEvent> events, bool heard);

  // The world has moved in time, so it may believe other keys to be held.
  void loseStep() { inStep_ = false; }

  // The events for `simulation`'s next tick. They last until the next call.
  std::span<const InputEvent> take(Simulation& simulation);

 private:
  void follow(const InputEvent& event);
  void queue(const InputEvent& event);
  void catchUp(Simulation& simulation);
  void catchUpPad(Simulation& simulation, int number);
  bool mergeMotion(const InputEvent& event);

  std::vector<InputEvent> waiting_, taken_;
  std::bitset<512> held_;
  std::array<Pad, kMaxPads> pads_{};
  decltype(Input::labels_) labels_{};
  std::optional<Vec2> mouse_, size_;
  bool inStep_ = true, quit_ = false;
};

}  // namespace tercet::detail
