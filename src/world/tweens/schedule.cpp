#include "world/tweens/schedule.h"

#include "world/engine_classes.h"
#include "world/world_state.h"

namespace tercet {
namespace detail {

void Schedule::advance() {}
void Schedule::release(std::span<const std::uint32_t>) {}

void addTweenClasses() {}

}  // namespace detail

}  // namespace tercet
