#include "import/fbx/materials.h"

#include <cmath>

#include "assets/material_maps.h"
#include "core/text.h"
#include "import/fbx/space.h"

namespace tercet::detail::fbx {
namespace {

float shareOf(double value) { return static_cast<float>(std::clamp(value, 0.0, 1.0)); }
double meanOf(glm::dvec3 rgb) { return (rgb.x + rgb.y + rgb.z) / 3; }

// A texture replaces the colour or number that it is connected to.
glm::dvec3 unlessMapped(const Texture& texture, glm::dvec3 value) { return texture ? glm::dvec3(1) : value; }
float unlessMapped(const Texture& texture, double value) { return texture ? 1 : shareOf(value); }

Color colorOf(glm::dvec3 rgb, float alpha = 1) { return Color::from(Vec4(narrow(glm::clamp(rgb, 0.0, 1e6)), alpha)); }

// As anything but a colour, a placeholder would hide the surface that it is meant to mark.
Texture ifFound(const Texture& texture) { return texture.missing ? Texture() : texture; }

bool liesAlike(const Texture& a, const Texture& b) {
  return a.map.offset == b.map.offset && a.map.scale == b.map.scale && a.map.rotation == b.map.rotation &&
         a.uvSet == b.uvSet;
}

}  // namespace

// Lambert and Phong, which are also all that Blender writes and what 3ds Max adds to its own materials.
Materials::Surface Materials::readClassic(const Object& source) {
  const Properties& values = source.properties;
  const auto data = [&](const char* first, const char* second) {
    const Texture texture = textures_.on(source, first);
    return ifFound(texture ? texture : textures_.on(source, second));
  };
  const bool blender = document_.author() == Author::Blender;
  Surface surface{.color = textures_.on(source, "DiffuseColor"),
                  .emissive = data("EmissiveColor", "EmissiveFactor"),
                  .normal = data("NormalMap", "Bump"),
                  .metal = blender ? data("ReflectionFactor", "") : Texture(),
                  .roughness = data("ShininessExponent", "Shininess"),
                  .opacity = data("TransparentColor", "TransparencyFactor"),
                  .opacityIsTransparency = document_.author() == Author::Maya,
                  .roughnessIsGloss = !blender};
  Material& material = surface.material;
  const double clearness = values.number("TransparencyFactor") * meanOf(values.vector("TransparentColor"));
  const float alpha = unlessMapped(surface.opacity, values.hasOwn("Opacity") ? values.number("Opacity")
                                                    : blender                ? 1 - values.number("TransparencyFactor")
                                                                             : 1 - clearness);
  material.color = colorOf(
      unlessMapped(surface.color, values.vector("DiffuseColor", 0.8)) * values.number("DiffuseFactor", 1), alpha);
  const Texture glow = ifFound(textures_.on(source, "EmissiveColor"));
  material.emissive = colorOf(unlessMapped(glow, values.vector("EmissiveColor")) * values.number("EmissiveFactor", 1));
  material.normalScale = narrow(values.number("BumpFactor", 1));

  const double exponent = std::max(values.number("ShininessExponent", values.number("Shininess", 20)), 0.0);
  if (blender) {
    material.roughness = unlessMapped(surface.roughness, 1 - std::sqrt(exponent) / 10);
    material.metallic = unlessMapped(surface.metal, values.number("ReflectionFactor"));
    material.specular = shareOf(values.number("SpecularFactor", 0.25) * 4);
  } else if (sameIgnoringCase(source["ShadingModel"].text(), "lambert")) {
    material.roughness = 1;
    material.specular = 0;
  } else {
    // The highlight of the same width, and as bright as ours can be from the default specular colour upwards.
    constexpr double kDefaultSpecular = 0.2;
    const glm::dvec3 specular = values.vector("SpecularColor", kDefaultSpecular) * values.number("SpecularFactor", 1);
    material.roughness = unlessMapped(surface.roughness, std::pow(2 / (exponent + 2), 0.25));
    material.specular = shareOf(meanOf(specular) / kDefaultSpecular);
  }
  return surface;
}

// Maya's and Arnold's Standard Surface, and OpenPBR, which renames a few of its properties.
Materials::Surface Materials::readStandardSurface(const Object& source) {
  const Properties& values = source.properties;
  const auto either = [&](const char* name, const char* openPbr) { return values.has(openPbr) ? openPbr : name; };
  const auto data = [&](const char* name) { return ifFound(textures_.on(source, name)); };
  const char* metal = either("Maya|metalness", "Maya|baseMetalness");
  const char* opacity = either("Maya|opacity", "Maya|geometryOpacity");
  Surface surface{.color = textures_.on(source, "Maya|baseColor"),
                  .emissive = data("Maya|emissionColor"),
                  .normal = data("Maya|normalCamera"),
                  .metal = data(metal),
                  .roughness = data("Maya|specularRoughness"),
                  .opacity = data(opacity)};
  Material& material = surface.material;

  // We do not refract, so glass is drawn as mostly clear.
  constexpr float kClearnessOfGlass = 0.8f;
  const float glass = shareOf(values.number(either("Maya|transmission", "Maya|transmissionWeight")));
  const float alpha =
      unlessMapped(surface.opacity, meanOf(values.vector(opacity, 1))) * (1 - kClearnessOfGlass * glass);
  const double base = values.number(either("Maya|base", "Maya|baseWeight"), 1);
  material.color = colorOf(unlessMapped(surface.color, values.vector("Maya|baseColor")) * base, alpha);

  constexpr double kNitsOfWhite = 1000;
  const double emission = values.number("Maya|emission", values.number("Maya|emissionLuminance") / kNitsOfWhite);
  material.emissive = colorOf(unlessMapped(surface.emissive, values.vector("Maya|emissionColor", 1)) * emission);
  material.metallic = unlessMapped(surface.metal, values.number(metal));
  material.roughness = unlessMapped(surface.roughness, values.number("Maya|specularRoughness", 0.4));
  material.specular = shareOf(values.number(either("Maya|specular", "Maya|specularWeight"), 1));
  if (const double depth = values.number("Maya|normalCameraFactor"); depth != 0) material.normalScale = narrow(depth);
  return surface;
}

Materials::Surface Materials::readStingray(const Object& source) {
  const Properties& values = source.properties;
  const auto map = [&](const char* name) {
    if (!values.flag(fmt::format("Maya|use_{}_map", name))) return Texture();
    Texture texture = textures_.on(source, fmt::format("Maya|TEX_{}_map", name));
    const Vec3 scale = narrow(values.vector("Maya|uv_scale", 1)), offset = narrow(values.vector("Maya|uv_offset"));
    if (Vec2(scale) != Vec2(1) || Vec2(offset) != Vec2(0)) {
      texture.map.scale = Vec2(scale);
      texture.map.offset = {offset.x, 1 - offset.y - scale.y};
    }
    return texture;
  };
  Surface surface{.color = map("color"),
                  .emissive = ifFound(map("emissive")),
                  .normal = ifFound(map("normal")),
                  .occlusion = ifFound(map("ao")),
                  .metal = ifFound(map("metallic")),
                  .roughness = ifFound(map("roughness"))};
  if (values.flag("Maya|use_opacity_map") && surface.color.hasAlpha) surface.opacity = surface.color;
  Material& material = surface.material;
  material.color = colorOf(unlessMapped(surface.color, values.vector("Maya|base_color", 0.5)),
                           unlessMapped(surface.opacity, values.number("Maya|opacity", 1)));
  material.emissive = colorOf(unlessMapped(surface.emissive, values.vector("Maya|emissive")) *
                              values.number("Maya|emissive_intensity", 1));
  material.metallic = unlessMapped(surface.metal, values.number("Maya|metallic"));
  material.roughness = unlessMapped(surface.roughness, values.number("Maya|roughness", 0.33));
  if (surface.opacity && values.has("Maya|mask_threshold")) {
    material.alphaMode = AlphaMode::Mask;
    material.alphaCutoff = shareOf(values.number("Maya|mask_threshold"));
  }
  return surface;
}

void Materials::packOpacity(const Object& source, Surface& surface) {
  Material& material = surface.material;
  if (const Texture& opacity = surface.opacity) {
    if (surface.color && !liesAlike(surface.color, opacity)) {
      document_.warn("the opacity of {} is placed as its colour is, not as it asks", source.label());
    }

    // A colour texture with no alpha of its own is opaque, though programs connect it to both properties.
    MapChannel channel{opacity.map.image};
    if (opacity.hasAlpha || opacity.map.image == surface.color.map.image) {
      channel.channel = 'm';
    } else if (surface.opacityIsTransparency) {
      channel = {opacity.map.image, 'l', 1, -1};
    }
    const ImagePtr packed = images_.withOpacity(surface.color.map.image, channel);
    if (!surface.color) surface.color = opacity;
    surface.color.map.image = packed;
    if (material.alphaMode == AlphaMode::Opaque) material.alphaMode = images_.alphaModeOf(packed);
  }
  if (material.color.a < 0.999f) material.alphaMode = AlphaMode::Blend;

  // FBX does not say which side is drawn. Cut-outs are leaves, hair and fences, which are seen from both.
  material.twoSided = material.alphaMode == AlphaMode::Mask;
}

Texture Materials::packMetalRough(const Object& source, const Surface& surface) {
  const Texture &metal = surface.metal, &roughness = surface.roughness;
  if (!metal && !roughness) return {};
  if (metal && roughness && !liesAlike(metal, roughness)) {
    document_.warn("the metalness of {} is placed as its roughness is, not as it asks", source.label());
  }
  Texture packed = roughness ? roughness : metal;
  if (metal.map.image == roughness.map.image) return packed;  // one image for both is packed as ours are
  const MapChannel rough = roughness && surface.roughnessIsGloss ? MapChannel{roughness.map.image, 'l', 1, -1}
                                                                 : MapChannel{roughness.map.image};
  packed.map.image = images_.metalRough({metal.map.image}, rough);
  return packed;
}

Materials::Converted Materials::convert(const Object& source) {
  const Properties& values = source.properties;
  Surface surface = values.has("Maya|baseColor")    ? readStandardSurface(source)
                    : values.has("Maya|base_color") ? readStingray(source)
                                                    : readClassic(source);
  if (values.has("Maya|TypeId") && !values.has("Maya|baseColor") && !values.has("Maya|base_color") &&
      !values.hasOwn("DiffuseColor") && !surface.color) {
    document_.warn("the material {} has a shader that is not read, and is left plain", source.label());
  }
  packOpacity(source, surface);
  if (surface.normal) surface.normal.map.image = images_.normals({surface.normal.map.image});

  Converted made{.material = std::move(surface.material)};
  made.material.name = source.name;
  const Texture maps[] = {surface.color, packMetalRough(source, surface), surface.normal, surface.occlusion,
                          surface.emissive};
  for (std::size_t i = 0; i < made.uvSets.size(); ++i) {
    if (!maps[i]) continue;
    made.material.*kMaterialMaps[i].member = maps[i].map;
    made.uvSets[i] = maps[i].uvSet;
  }
  return made;
}

MaterialPtr Materials::get(const Object& source, std::span<const std::string_view> uvSets) {
  auto found = converted_.find(&source);
  if (found == converted_.end()) found = converted_.emplace(&source, convert(source)).first;
  Converted& converted = found->second;

  document_.reading.spend(uvSets.size());
  unsigned secondSet = 0;
  for (std::size_t i = 0; i < converted.uvSets.size(); ++i) {
    const auto set = std::ranges::find(uvSets, converted.uvSets[i]);
    if (converted.uvSets[i].empty() || set == uvSets.end() || set == uvSets.begin()) continue;
    if (set == uvSets.begin() + 1) {
      secondSet |= 1u << i;
    } else {
      document_.warn("the material {} uses a UV set beyond the second; the first is used", source.label());
    }
  }
  MaterialPtr& variant = converted.variants[secondSet];
  if (variant) return variant;
  count_.spend(1);
  Material material = converted.material;
  for (std::size_t i = 0; i < converted.uvSets.size(); ++i) {
    (material.*kMaterialMaps[i].member).uvSet = static_cast<int>(secondSet >> i & 1);
  }
  return variant = std::make_shared<const Material>(std::move(material));
}

}  // namespace tercet::detail::fbx
