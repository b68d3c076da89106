// A model as a level: its nodes are the objects, and their "extras" say what they are.
#pragma once

#include <tercet/world/world.h>

#include "levels/field_reader.h"

namespace tercet::detail {

// Whether any node names a class, a prefab or a connection.
bool holdsEntities(const MeshModel& model);

// The level in its JSON form, with the lines of the model's own text.
Result<JsonValue> levelOfModel(World& world, const std::filesystem::path& file, FieldReader& fields);

}  // namespace tercet::detail
