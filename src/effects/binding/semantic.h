// What the engine can set a variable to, and the names by which files ask for it.
#pragma once

#include <tercet/effects/parameter.h>

#include <optional>
#include <string>
#include <string_view>

#include "effects/shader.h"

namespace tercet::detail {

// A file's further lights are left to the game.
inline constexpr std::uint32_t kMostBoundLights = 8;

struct Semantic {
  enum class Role : std::uint8_t {
    Matrix,    // `value` is HLSL for a float4x4
    Bones,     // in the object's space, or with `usesWorld` in the world's
    Frame,     // `value` is HLSL for a float4
    Light,     // `value` is a function from a TercetLight to a float4
    Material,  // `value` is the name of a field
    Texels,    // `value` is the name of an array of offsets in pixels
    User,
  };
  enum class Space : std::uint8_t { World, View, Object };
  enum class Geometry : std::uint8_t { None, Point, Direction };
  enum class LightSort : std::uint8_t { Any, Directional, Local };

  std::string name{};  // as the manual spells it
  Role role = Role::Frame;
  std::string value{};

  bool usesWorld = false, usesProjection = false, inverse = false, transposed = false;  // of a matrix
  Geometry geometry = Geometry::None;
  Space space = Space::World;
  LightSort sort = LightSort::Any;
  std::uint32_t number = 0;  // of a light, or of the game's semantic
};

// These take a semantic or a variable's name, in any letter case and with the usual prefixes and abbreviations.

// For a matrix, or an array of them.
std::optional<Semantic> matrixNamed(std::string_view name, const ParameterType& type);

// For a number or a vector. `light` is the Object annotation, such as "PointLight0", or empty.
std::optional<Semantic> vectorNamed(std::string_view name, const ParameterType& type, std::string_view light = {});

// The light's colour, direction and so on, by the names that vectorNamed() gives them.
Semantic lightSemantic(std::string_view name, Semantic light);

// One of the material's maps.
std::optional<Semantic> textureNamed(std::string_view name);
StandIn standInFor(std::string_view nameAndSemantic, TextureKind kind);

// By the exact name that the built-in effects give it, such as "roughness" or "colorMapU".
std::optional<Semantic> materialFieldNamed(std::string_view name, const ParameterType& type);

}  // namespace tercet::detail
