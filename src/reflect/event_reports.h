// What the event queue says about its work.
#pragma once

#include <span>

#include "reflect/event.h"

namespace tercet::detail {

// Of the deliveries that led to `history[last]`, how many steps back the same link came. 0 if it never did.
std::uint32_t loopLength(std::span<const Event> history, std::uint32_t last);

// The loop that `history[last]` is in or has come from; if there is none, the last few steps that led to it.
std::string chainText(std::span<const Event> history, std::uint32_t last);

// Such as `"lever" (switch) OnPressed -> "gate" Open`.
std::string linkText(const Link& link);

// A line of --trace-io. `receiver` is null if the target named nothing that has the input.
void traceDelivery(std::uint64_t tick, const Event& event, const Spatial* receiver, const Value& value);

}  // namespace tercet::detail
