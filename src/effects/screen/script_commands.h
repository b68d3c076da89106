// The Script annotations of Microsoft's Standard Annotations and Semantics, and what they say of each pass.
#pragma once

#include "effects/fx/effect_file.h"

namespace tercet::detail {

struct ScriptCommand {
  std::string verb{};  // in lower case
  std::string value{};
};

// "Verb=value; Verb=value;"
std::vector<ScriptCommand> scriptOf(const fx::Annotations& annotations);

bool saysWhatItDraws(const std::vector<ScriptCommand>& commands);

// What its script says; or else "geometry" if it has a matrix to place that with, "buffer" if it reads a target, or "".
std::string whatPassDraws(const fx::EffectFile& file, const fx::Pass& pass);

// Whether any pass draws a rectangle by its script, or over what an earlier one has drawn into a texture.
bool scriptDrawsBuffer(const fx::EffectFile& file, const fx::Technique& technique);

// The passes to draw on an object: not those rectangles, nor what goes into a texture of the effect's own, such as a
// shadow map. Each of those rules gives way if it would leave none.
std::vector<std::size_t> passesForObjects(const fx::EffectFile& file, const fx::Technique& technique);

}  // namespace tercet::detail
