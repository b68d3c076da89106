#pragma once

#include <tercet/world/world.h>

namespace tercet::detail {

// Gives `node` a child that is the light. Its reach is in metres, whatever the node's scale in the world is now.
void attachModelLight(Node& node, const ModelLight& light);

}  // namespace tercet::detail
