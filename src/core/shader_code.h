// A compiled pass, as effects/ makes it and gpu/ takes it, and the slots that both agree on.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tercet::detail {

// One slot for a texture and a sampler that the code declares apart (Texture2D and SamplerState), by their bindings.
struct SamplerPair {
  std::uint32_t texture = 0, sampler = 0, slot = 0;
};

// A texture that is only loaded from, or measured, goes with a sampler of no pair, and any of its slots will do.
inline std::uint32_t slotOfPair(std::span<const SamplerPair> pairs, std::uint32_t texture, std::uint32_t sampler) {
  std::uint32_t slot = texture;
  for (const SamplerPair& pair : pairs) {
    if (pair.texture != texture) continue;
    slot = pair.slot;
    if (pair.sampler == sampler) break;
  }
  return slot;
}

// A whole pass in shader model 5, for a device that cannot translate a geometry stage. Its registers are b, t and s of
// each slot's number, and t of kFirstBufferRegister plus a buffer's. Its inputs are TEXCOORD of each location.
struct PlainHlsl {
  std::string vertex{}, geometry{}, pixel{};  // the entry point of each is "main"
};

// The stages meet by location. A resource's binding is its slot, in every stage, unless `pairs` gives it others; a
// texture declared apart and in no pair is read with the sampler of its own slot.
struct ShaderCode {
  std::vector<std::uint32_t> vertex{}, pixel{};  // SPIR-V; with no pixel shader, only depth is written
  std::vector<std::uint32_t> geometry{};         // or empty
  std::vector<SamplerPair> pairs{};
  PlainHlsl hlsl{};  // needed only with a geometry stage
};

// Constants, textures and buffers are each numbered from 0.
inline constexpr std::uint32_t kFrameConstantsSlot = 0, kMaterialConstantsSlot = 1, kLightingConstantsSlot = 2,
                               kAtmosphereConstantsSlot = 3;
inline constexpr std::uint32_t kViewConstantsSlot = 4;    // an effect's variables that change with the camera or time
inline constexpr std::uint32_t kObjectConstantsSlot = 5;  // those that change with the draw
inline constexpr std::uint32_t kConstantSlots = 12;

// Direct3D has 16 samplers, so code that reads the engine's two textures may use only the first 14 of an effect's.
inline constexpr std::uint32_t kTextureSlots = 16;  // an effect's
inline constexpr std::uint32_t kShadowMapSlot = 16, kEnvironmentSlot = 17, kAllTextureSlots = 18;

inline constexpr std::uint32_t kInstanceBufferSlot = 0, kDeformBufferSlot = 1, kLightBufferSlot = 2,
                               kLightGridBufferSlot = 3;
inline constexpr std::uint32_t kObjectBufferSlot = 4, kObjectIndexBufferSlot = 5;  // parameters set on single objects
inline constexpr std::uint32_t kBufferSlots = 8, kFirstBufferRegister = 32;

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
    {"tercetObjects", kObjectBufferSlot},       {"tercetObjectIndex", kObjectIndexBufferSlot},
};

// A vertex input's location is its VertexAttribute. The instance's number comes in at this one.
inline constexpr std::uint32_t kVertexAttributes = 7;
inline constexpr std::uint32_t kInstanceLocation = 15;

}  // namespace tercet::detail
