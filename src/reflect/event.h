#pragma once

#include "core/slab.h"
#include "reflect/links.h"

namespace tercet::detail {

// One firing of one link.
struct Event {
  std::uint64_t due = 0;    // a tick
  std::uint64_t order = 0;  // of queueing
  Link* link = nullptr;
  Ref<Spatial> activator{};
  std::uint32_t epoch = 0;
  std::uint32_t value = kNone;  // where the queue keeps what the output carried

  // For an event that was fired with no delay by a delivery: that delivery's place among this tick's, and how many
  // lead up to this one.
  std::uint32_t cause = kNone, depth = 0;

  bool cancelled() const { return epoch != link->epoch; }
};

inline constexpr auto isEarlier = [](const Event& a, const Event& b) {
  return a.due != b.due ? a.due < b.due : a.order < b.order;
};
inline constexpr auto isLater = [](const Event& a, const Event& b) { return isEarlier(b, a); };

}  // namespace tercet::detail
