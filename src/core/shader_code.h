// A compiled pass, as effects/ makes it and gpu/ takes it, and the slots that both agree on.
#pragma once

#include <tercet/core/vertex_layout.h>

#include <cstdint>
#include <string_view>
#include <vector>

namespace tercet::detail {

// The stages meet by location, and a resource's binding is its slot in all of them. A texture that is declared apart
// from its sampler is read with the sampler of its own slot.
struct ShaderCode {
  std::vector<std::uint32_t> vertex{}, pixel{};  // SPIR-V; with no pixel shader, only depth is written
  std::vector<std::uint32_t> geometry{};         // or empty
};

// Constants, textures and buffers are each numbered from 0.
inline constexpr std::uint32_t kFrameConstantsSlot = 0, kMaterialConstantsSlot = 1, kLightingConstantsSlot = 2,
                               kAtmosphereConstantsSlot = 3;
inline constexpr std::uint32_t kViewConstantsSlot = 4;  // an effect's variables that change with the camera or time
inline constexpr std::uint32_t kConstantSlots = 12;

// One stage may read any 16 of them.
inline constexpr std::uint32_t kTextureSlots = 16;  // an effect's
inline constexpr std::uint32_t kShadowMapSlot = 16, kEnvironmentSlot = 17, kAllTextureSlots = 18;

inline constexpr std::uint32_t kInstanceBufferSlot = 0, kDeformBufferSlot = 1, kLightBufferSlot = 2,
                               kLightGridBufferSlot = 3;
inline constexpr std::uint32_t kBufferSlots = 8;

// What the engine binds for every draw, by its name in HLSL.
struct EngineResource {
  std::string_view name;
  std::uint32_t slot;
};
inline constexpr EngineResource kEngineResources[] = {
    {"TercetFrame", kFrameConstantsSlot},       {"TercetSemantics", kViewConstantsSlot},
    {"TercetLighting", kLightingConstantsSlot}, {"TercetAtmosphere", kAtmosphereConstantsSlot},
    {"tercetShadowMap", kShadowMapSlot},        {"tercetEnvironment", kEnvironmentSlot},
    {"tercetInstances", kInstanceBufferSlot},   {"tercetDeform", kDeformBufferSlot},
    {"tercetLights", kLightBufferSlot},         {"tercetLightGrid", kLightGridBufferSlot},
};

// The renderer's own, after those that a mesh can have. It leads a vertex to its joints and morph targets.
inline constexpr VertexAttribute kDeformAttribute{6};
// A vertex input's location is its VertexAttribute. The instance's number comes in at this one.
inline constexpr std::uint32_t kVertexAttributes = 7;
inline constexpr std::uint32_t kInstanceLocation = 15;

}  // namespace tercet::detail
