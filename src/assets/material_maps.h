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

}  // namespace tercet::detail
