// The lights of a model that is loaded as a level.
#pragma once

#include <tercet/assets/mesh_model.h>

#include "levels/json.h"

namespace tercet::detail {

std::string_view classOfLight(const ModelLight& light);

// An object of the light's own class takes the values that it lacks. Any other gets a child named "light".
void addLight(const ModelLight& light, JsonValue& object);

}  // namespace tercet::detail
