#pragma once

#include <tercet/levels/level.h>

#include "levels/blueprint.h"

namespace tercet::detail {

// The second half of changeLevel(), once the file has been read.
void changeLevelSoon(World& world, std::shared_ptr<const Blueprint> level, LevelChangeOptions options);

}  // namespace tercet::detail
