// Which of an effect's textures are given a picture, and which it draws into.
#pragma once

#include "effects/screen/screen_plan.h"

namespace tercet::detail {

// The value that the game has given by name or by semantic, or null.
const ParameterValue* givenFor(const fx::Variable& variable, const ParameterValues& given);

// As its annotations describe it.
ScreenTarget screenTargetOf(const fx::Variable& texture);

// For a technique with no script. Textures that are given or come from files are never among these variables.
struct PictureReaders {
  std::optional<std::size_t> picture{};  // of the first sampler
  std::vector<std::size_t> originals{};  // those of the rest that are named for the scene
};
PictureReaders pictureReadersOf(const fx::EffectFile& file, const fx::Technique& technique,
                                const ParameterValues& given);

}  // namespace tercet::detail
