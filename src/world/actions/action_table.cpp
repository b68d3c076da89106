#include "world/actions/action_table.h"

#include "world/engine_classes.h"
#include "world/world_state.h"

namespace tercet {
namespace detail {

void ActionTable::beginTick() {}

}  // namespace detail

Actions& World::actions() { return state_.actions->face; }

}  // namespace tercet
