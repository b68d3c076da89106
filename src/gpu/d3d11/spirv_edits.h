// Changes to a SPIR-V module that let SPIRV-Cross write it as HLSL.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace tercet::detail::gpu {

// A name from the user's source may be a keyword to Direct3D's compiler, or clash with one of ours.
std::vector<std::uint32_t> withoutNames(std::span<const std::uint32_t> words);

// SPIRV-Cross cannot write a geometry stage as HLSL, but it can write the same code as a vertex stage whose inputs and
// outputs are plain globals. Ids are kept.
std::vector<std::uint32_t> asVertexStage(std::span<const std::uint32_t> geometry);

// The ids of the results of sampling with a comparison.
std::vector<std::uint32_t> comparisonResults(std::span<const std::uint32_t> words);

}  // namespace tercet::detail::gpu
