// The names of what is a number or a vector: of the camera, the clock, the lights and the material.
#include <fmt/core.h>

#include "effects/binding/name_words.h"
#include "effects/binding/semantic.h"

namespace tercet::detail {
namespace {

using SemanticGeometry = Semantic::Geometry;

struct NamedVector {
  std::string_view name, value;
  int fewestColumns, mostColumns;
  std::string_view spellings;
  SemanticGeometry geometry = SemanticGeometry::None;
};

constexpr NamedVector kFrameVectors[] = {
    {"CameraPosition", "float4(tercetCamera.xyz, 1)", 3, 4,
     "cameraposition camerapos camposition campos camera eyeposition eyepos eyept eyepoint eye viewposition viewpos "
     "viewerposition viewerpos",
     SemanticGeometry::Point},
    {"CameraDirection", "float4(tercetCameraForward.xyz, 0)", 3, 4,
     "cameradirection cameradir cameraforward viewdirection", SemanticGeometry::Direction},
    {"NearPlane", "tercetCamera.wwww", 1, 1, "nearplane nearclip nearclipplane znear nearz"},
    {"FarPlane", "tercetCameraForward.wwww", 1, 1, "farplane farclip farclipplane zfar farz"},
    {"ViewportSize", "tercetViewport", 2, 4,
     "viewportsize viewportpixelsize viewportdimensions viewport screensize screendimensions screenresolution "
     "resolution"},
    {"ViewportSizeInverse", "tercetViewport.zwxy", 2, 4,
     "viewportsizeinverse viewportdimensionsinverse inverseviewportsize inverseviewportdimensions invviewportsize "
     "invscreensize"},
    {"ViewportWidth", "tercetViewport.xxxx", 1, 1, "viewportwidth screenwidth"},
    {"ViewportHeight", "tercetViewport.yyyy", 1, 1, "viewportheight screenheight"},
    {"Time", "tercetTimes.xxxx", 1, 4, "time timex timer gametime globaltime currenttime totaltime apptime"},
    {"ElapsedTime", "tercetTimes.yyyy", 1, 4, "elapsedtime deltatime timedelta timestep frametime"},
    {"AmbientLight", "tercetAmbientLight()", 3, 4,
     "ambientlight ambientlightcolor ambient ambientcolor ambicolor globalambient sceneambient"},
};

// Each may follow "material", and those that are colours may have "color" after them.
constexpr NamedVector kMaterialVectors[] = {
    {"MaterialDiffuse", "color", 3, 4, "diffuse diff albedo base surface object mesh model"},
    {"MaterialEmissive", "emissive", 3, 4, "emissive emission"},
    {"MaterialSpecular", "specular color", 3, 4, "specular spec"},
    {"MaterialPower", "specular power", 1, 1, "specularpower specpower specularexponent specexpon specexp shininess"},
    {"MaterialOpacity", "opacity of color", 1, 1, "opacity alpha"},
    {"MaterialMetallic", "metallic", 1, 1, "metallic metalness"},
    {"MaterialRoughness", "roughness", 1, 1, "roughness"},
    {"MaterialAlphaCutoff", "alphaCutoff", 1, 1, "alphacutoff"},
};

// These count only after "material".
constexpr NamedVector kQualifiedMaterialVectors[] = {
    {"MaterialDiffuse", "color", 3, 4, "color colour"},
    {"MaterialAmbient", "color", 3, 4, "ambient ambientcolor"},
    {"MaterialPower", "specular power", 1, 1, "power"},
};

constexpr NamedVector kLightVectors[] = {
    {"LightPosition", "tercetLightPosition", 3, 4, "position pos positions", SemanticGeometry::Point},
    {"LightDirection", "tercetLightDirection", 3, 4, "direction dir directions vector vec",
     SemanticGeometry::Direction},
    {"DirectionToLight", "tercetDirectionToLight", 3, 4, "", SemanticGeometry::Direction},
    {"LightColor", "tercetLightColor", 3, 4, "color colour colors diffuse diffusecolor specular specularcolor"},
    {"LightAmbient", "tercetLightAmbient", 3, 4, "ambient ambientcolor"},
    {"LightRange", "tercetLightRange", 1, 1, "range radius"},
    {"LightAttenuation", "tercetLightAttenuation", 3, 4, "attenuation atten att"},
};

std::optional<Semantic> lookUpVector(std::span<const NamedVector> table, Semantic::Role role, std::string_view text,
                                     const ParameterType& type) {
  for (const NamedVector& entry : table) {
    if (type.columns < entry.fewestColumns || type.columns > entry.mostColumns || !isOneOfWords(text, entry.spellings))
      continue;
    return Semantic{
        .name = std::string(entry.name), .role = role, .value = std::string(entry.value), .geometry = entry.geometry};
  }
  return std::nullopt;
}

// Takes a word such as "pointlight" off the front.
std::optional<Semantic::LightSort> takeLightWord(std::string_view& text) {
  using Sort = Semantic::LightSort;
  std::string_view rest = text;
  Sort sort = takePrefix(rest, "directional dir") ? Sort::Directional : Sort::Any;
  if (takePrefix(rest, "point spot omni")) sort = Sort::Local;
  takePrefix(rest, "main key");
  const bool sun = takePrefix(rest, "sun");
  if (!takePrefix(rest, "lights light lamp") && !sun) return std::nullopt;
  text = rest;
  return sun ? Sort::Directional : sort;
}

std::optional<Semantic> lightNamed(std::string_view text, const ParameterType& type, std::string_view object) {
  if (isOneOfWords(text, "directiontolight dirtolight tolight tosun") && type.columns >= 3)
    return lightSemantic("DirectionToLight", {.sort = Semantic::LightSort::Directional});
  const PlainName annotated = PlainName::of(object);
  std::string_view objectWord = annotated.letters;
  const std::optional<Semantic::LightSort> named = takeLightWord(text), ofObject = takeLightWord(objectWord);
  if (!named && !ofObject) return std::nullopt;
  std::optional<Semantic> light = lookUpVector(kLightVectors, Semantic::Role::Light, text, type);
  if (!light) return std::nullopt;
  light->sort = ofObject ? *ofObject : *named;
  light->number = annotated.number.value_or(0);
  return light;
}

std::optional<Semantic> materialNamed(std::string_view text, const ParameterType& type) {
  if (takePrefix(text, "material mtrl mtl mat")) {
    if (auto found = lookUpVector(kQualifiedMaterialVectors, Semantic::Role::Material, text, type)) return found;
  }
  takeSuffix(text, "color colour");
  return lookUpVector(kMaterialVectors, Semantic::Role::Material, text, type);
}

Semantic::Space takeSpace(std::string_view& text) {
  if (takePrefix(text, "viewspace eyespace") || takeSuffix(text, "viewspace inview eyespace"))
    return Semantic::Space::View;
  if (takePrefix(text, "objectspace modelspace localspace") || takeSuffix(text, "objectspace modelspace localspace"))
    return Semantic::Space::Object;
  if (!takePrefix(text, "worldspace world")) takeSuffix(text, "worldspace world ws w");
  return Semantic::Space::World;
}

}  // namespace

Semantic lightSemantic(std::string_view name, Semantic light) {
  for (const NamedVector& entry : kLightVectors) {
    if (entry.name != name) continue;
    light.name = name;
    light.role = Semantic::Role::Light;
    light.value = entry.value;
    light.geometry = entry.geometry;
  }
  return light;
}

std::optional<Semantic> vectorNamed(std::string_view name, const ParameterType& type, std::string_view light) {
  if (type.rows != 1 || type.kind == ParameterKind::Texture || type.kind == ParameterKind::Bool) return std::nullopt;
  const PlainName plain = PlainName::of(name);
  std::string_view text = plain.letters;
  const Semantic::Space space = takeSpace(text);

  std::optional<Semantic> found = lightNamed(text, type, light);
  if (found && light.empty()) found->number = plain.number.value_or(0);
  if (!found && type.elements == 0 && plain.number.value_or(0) == 0) {
    found = lookUpVector(kFrameVectors, Semantic::Role::Frame, text, type);
    if (!found) found = materialNamed(text, type);
  }
  if (found) found->space = space;
  return found;
}

std::optional<Semantic> materialFieldNamed(std::string_view name, const ParameterType& type) {
  constexpr std::string_view kMaps = "colorMap metalRoughMap normalMap occlusionMap emissiveMap";
  std::string_view map = name;
  const bool placesMap = takeSuffix(map, "U V") && isOneOfWords(map, kMaps);
  const bool isNumber =
      isOneOfWords(name, "color emissive metallic roughness specular alphaCutoff normalScale occlusionStrength");
  const bool isVector = type.kind == ParameterKind::Float && type.rows == 1 && type.elements == 0;
  if (type.kind == ParameterKind::Texture ? !isOneOfWords(name, kMaps) : !isVector || !(placesMap || isNumber))
    return std::nullopt;
  return Semantic{
      .name = fmt::format("Material::{}", name), .role = Semantic::Role::Material, .value = std::string(name)};
}

}  // namespace tercet::detail
