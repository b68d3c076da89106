#pragma once

#include <tercet/core/result.h>
#include <tercet/effects/parameter.h>

#include <optional>
#include <string>
#include <vector>

#include "core/shader_code.h"
#include "effects/pass_states.h"

namespace tercet::detail {

// What is sampled in place of a texture that nothing has set.
enum class StandIn : std::uint8_t { White, Black, Grey, FlatNormal, Noise, Ramp, Surroundings };

// What a geometry shader takes.
enum class GeometryInput : std::uint8_t { Any, Points, Lines, Triangles, WithNeighbours };

// One pass: its compiled code, and where it expects a material's values.
struct Shader {
  // Where a variable's or a texture's value is looked for, in this order.
  struct Source {
    std::string name{}, semantic{};  // among the material's parameters
    std::optional<std::uint32_t> userSemantic{};
    std::string field{};  // of the material, as materialConstants() names them
    std::optional<ParameterValue> initial{};
  };

  struct Variable {
    Source source{};
    ParameterType type{};
    std::uint32_t offset = 0;  // bytes into the material's constants
  };

  struct Texture {
    Source source{};
    TextureKind kind = TextureKind::Flat;
    std::optional<SamplerState> sampler{};  // or else the material's
    std::optional<bool> srgb{};             // or else whether it is one of the material's colour maps
    StandIn standIn = StandIn::White;
  };

  std::string name{};
  ShaderCode code{};
  std::uint32_t constantBytes = 0;
  std::vector<Variable> variables{};
  std::vector<Texture> textures{};     // by slot
  std::optional<PassStates> states{};  // none if it leaves all to the effect and the material
  GeometryInput geometryInput = GeometryInput::Any;
  bool discards = false;        // some pixels, so its shadow needs the pixel shader too
  bool gammaSpace = false;      // it reads and writes colours as pictures store them
  bool readsSemantics = false;  // from TercetSemantics
  bool readsTangents = false;   // and has no other way to get them, so a mesh that lacks them is given some

  // For shadows: the same depth and the same discards, with none of the work that goes into the colour.
  ShaderCode depthOnly() const;
};

}  // namespace tercet::detail
