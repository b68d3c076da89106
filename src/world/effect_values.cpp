#include "world/effect_values.h"

#include "assets/user_semantics.h"
#include "effects/object_rows.h"
#include "world/world_state.h"

namespace tercet::detail {

void writeSemantics(WorldState& state, EffectChanges& changes) {
  UserSemantics::of(state.effects).evaluate([&](std::uint32_t number, const ParameterValue& value) {
    changes.semantics.push_back({number, value});
  });
}

void writeObjectValues(WorldState& state, EffectChanges& changes) {
  SceneGraph& graph = state.graph;
  for (const std::uint32_t slot : graph.parameters.changed()) {
    const ParameterValues& values = graph.parameters.of(slot);
    const auto first = static_cast<std::uint32_t>(changes.rows.size());
    appendObjectRows(values, changes.rows);
    changes.objects.push_back({slot, first, static_cast<std::uint32_t>(changes.rows.size()) - first});
    state.looks.readPerObject(graph.renderers[graph.entry(slot).renderer], values);
  }
}

}  // namespace tercet::detail
