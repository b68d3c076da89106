// What entity I/O should deliver, and when. Objects are known by their numbers in a SceneModel.
#pragma once

#include <optional>

#include "threads/havoc/scene_model.h"

namespace tercet::test {

class WiringModel {
 public:
  struct Wire {
    int source = 0, target = 0;
    int delay = 0;   // ticks
    int times = -1;  // that are left; -1 for no end
    int number = 0;
  };

  struct Owed {
    std::uint64_t due = 0;
    int token = 0;
    Wire wire{};
  };

  explicit WiringModel(const SceneModel& scene) : scene_(scene) {}

  void connect(Wire wire) {
    wire.number = ++made_;
    wires_.push_back(wire);
  }

  void disconnect(int number) {
    std::erase_if(wires_, [&](const Wire& wire) { return wire.number == number; });
    std::erase_if(owed_, [&](const Owed& owed) { return owed.wire.number == number; });
  }

  void cancelFrom(int source) {
    std::erase_if(owed_, [&](const Owed& owed) { return owed.wire.source == source; });
  }

  std::vector<Wire> wiresFrom(int source) const {
    std::vector<Wire> found = wires_;
    std::erase_if(found, [&](const Wire& wire) { return wire.source != source || !scene_.alive(wire.target); });
    return found;
  }

  void send(const Wire& wire, int token, std::uint64_t tick) {
    owed_.push_back({std::max(tick + static_cast<std::uint64_t>(wire.delay), deliveredUpTo_ + 1), token, wire});
  }

  void fire(int source, int token, std::uint64_t tick) {
    for (Wire& wire : wires_) {
      if (wire.source != source) continue;
      send(wire, token, tick);
      --wire.times;
    }
    std::erase_if(wires_, [&](const Wire& wire) { return wire.times == 0 || !scene_.alive(wire.target); });
  }

  // The delivery that must come next, if any is due.
  std::optional<Owed> takeDue(std::uint64_t tick) {
    std::erase_if(owed_, [&](const Owed& owed) { return !scene_.alive(owed.wire.target); });
    const auto next = std::ranges::min_element(owed_, {}, &Owed::due);
    if (next == owed_.end() || next->due > tick) return std::nullopt;
    const Owed taken = *next;
    owed_.erase(next);
    return taken;
  }

  void endDeliveries(std::uint64_t tick) { deliveredUpTo_ = tick; }

 private:
  const SceneModel& scene_;
  std::vector<Wire> wires_;
  std::vector<Owed> owed_;  // in the order of firing
  std::uint64_t deliveredUpTo_ = 0;
  int made_ = 0;
};

}  // namespace tercet::test
