// Changes to SPIR-V that its tools do not offer.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/function_ref.h"
#include "core/pipeline_state.h"

namespace tercet::detail::fx {

using Words = std::vector<std::uint32_t>;

// In HLSL a remainder has the sign of the dividend; glslang gives it the divisor's.
void correctRemainders(Words& words);

bool holdsDiscard(const Words& words);

// Makes one sampled image of each texture and sampler that are used together, and of each texture that is used alone.
// False if which one is read is chosen as the shader runs.
bool combineTextures(Words& words);

// What combineTextures() made one of, by the names in the HLSL.
struct TexturePair {
  std::string texture{}, sampler{};
  TextureKind kind = TextureKind::Flat;
  bool compares = false;
};
void bindTextures(Words& words, FunctionRef<std::uint32_t(const TexturePair&)> slotOf);

}  // namespace tercet::detail::fx
