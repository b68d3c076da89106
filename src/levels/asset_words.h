// The words that a level's assets are read and written with. schema_outline.h spells most of the lists again.
#pragma once

#include <tercet/assets/material.h>

#include <string_view>

namespace tercet::detail {

// In the order of their enumerations.
inline constexpr std::string_view kAlphaModeWords[] = {"opaque", "mask", "blend"};
inline constexpr std::string_view kWrapWords[] = {"repeat", "clamp", "mirror"};
inline constexpr std::string_view kTopologyWords[] = {"triangles", "lines", "points"};
inline constexpr std::string_view kBuiltInMeshWords[] = {"box", "sphere", "plane", "cylinder", "capsule"};

// By bit, from the lowest.
inline constexpr std::string_view kRenderStateWords[] = {"depthTest", "depthWrite", "alphaBlend", "additiveBlend",
                                                         "twoSided"};

// Shapes fitted to the object's own mesh: the best kind for it, and then the kinds in the order of Shape::Kind.
inline constexpr std::string_view kFittedShapeWords[] = {"mesh", "box", "sphere", "capsule", "hull", "triangles"};

inline constexpr std::string_view kBuiltInEffectWords[] = {"lit", "unlit"};

template <class T>
struct MaterialField {
  std::string_view key;
  T Material::*member;
};

inline constexpr MaterialField<Color> kMaterialColors[] = {{"color", &Material::color},
                                                           {"emissive", &Material::emissive}};
inline constexpr MaterialField<bool> kMaterialFlags[] = {
    {"twoSided", &Material::twoSided}, {"unlit", &Material::unlit}, {"castsShadow", &Material::castsShadow}};
inline constexpr MaterialField<float> kMaterialNumbers[] = {
    {"metallic", &Material::metallic},       {"roughness", &Material::roughness},
    {"specular", &Material::specular},       {"alphaCutoff", &Material::alphaCutoff},
    {"normalScale", &Material::normalScale}, {"occlusionStrength", &Material::occlusionStrength}};

}  // namespace tercet::detail
