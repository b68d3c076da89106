#pragma once

#include <tercet/assets/material.h>

#include <string_view>

namespace tercet::detail {

struct MaterialMap {
  std::string_view name;  // of the sampler that receives it
  TextureMap Material::*member;
  bool holdsColor;  // and so is stored in sRGB
};

inline constexpr MaterialMap kMaterialMaps[] = {{"colorMap", &Material::colorMap, true},
                                                {"metalRoughMap", &Material::metalRoughMap, false},
                                                {"normalMap", &Material::normalMap, false},
                                                {"occlusionMap", &Material::occlusionMap, false},
                                                {"emissiveMap", &Material::emissiveMap, true}};

// Those of its maps, and those of its parameters.
template <class Visit>
void forEachImage(const Material& material, const Visit& visit) {
  for (const MaterialMap& map : kMaterialMaps) {
    if (const ImagePtr& image = (material.*map.member).image) visit(image);
  }
  for (const auto& [name, value] : material.parameters) {
    if (value.texture()) visit(value.texture());
  }
}

}  // namespace tercet::detail
