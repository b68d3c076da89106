#include "world/hud/hud_sync.h"

#include "world/engine_classes.h"
#include "world/world_state.h"

namespace tercet {
namespace detail {

HudSync::HudSync(WorldState& state) : face(state.world), state_(state) {}
void HudSync::beginTick() {}
void HudSync::release(std::span<const std::uint32_t>) {}
void HudSync::write(Packet&) {}

void addHudClasses() {}

}  // namespace detail

Hud& World::hud() { return state_.hud->face; }

}  // namespace tercet
