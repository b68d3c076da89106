#pragma once

#include <tercet/core/color.h>
#include <tercet/core/image.h>
#include <tercet/core/render_state.h>
#include <tercet/effects/effect.h>

#include <map>
#include <memory>
#include <string>

namespace tercet {

// Values for an effect's global variables of the same names (float to float4), with no type check.
using ShaderVariables = std::map<std::string, Vec4, std::less<>>;

// An image and how it lies on a mesh. (0, 0) is the image's top left corner.
struct TextureMap {
  ImagePtr image{};
  Sampling sampling{};
  int uvSet = 0;  // 0 or 1

  // Coordinates are scaled, then rotated, then offset, as in glTF's KHR_texture_transform.
  Vec2 offset{0};
  Vec2 scale{1};
  float rotation = 0;
};

enum class AlphaMode : std::uint8_t {
  Opaque,  // alpha is ignored, unless the effect blends
  Mask,    // pixels with alpha below alphaCutoff are dropped
  Blend,
};

// The values that an effect draws a surface with. They have the meanings of glTF 2.0.
struct Material {
  std::string name{};
  Color color{};
  float metallic = 0;
  float roughness = 0.8f;
  float specular = 1;  // 0 leaves a non-metal with no highlight at all
  Color emissive{0, 0, 0};
  AlphaMode alphaMode = AlphaMode::Opaque;
  float alphaCutoff = 0.5f;
  bool twoSided = false;
  bool unlit = false;       // picks the unlit effect for objects that have none of their own
  bool castsShadow = true;  // a blended surface never does

  TextureMap colorMap{};
  TextureMap metalRoughMap{};  // roughness in green, metal in blue
  TextureMap normalMap{};
  TextureMap occlusionMap{};
  TextureMap emissiveMap{};
  float normalScale = 1;
  float occlusionStrength = 1;

  ShaderVariables variables{};

  EffectPtr effect{};  // for objects that have none of their own

  // They win over all of the above, and over what the engine would set. One that does not fit is ignored, with a
  // warning.
  ParameterValues parameters{};

  // Adds to `parameters`, unless there is an effect and the value does not fit it.
  Result<void> set(std::string_view parameter, ParameterValue value);
};

// Objects that share one MaterialPtr are drawn together.
using MaterialPtr = std::shared_ptr<const Material>;

}  // namespace tercet
