#include "import/fbx/lights_and_cameras.h"

#include <cmath>

namespace tercet::detail::fbx {
namespace {

constexpr double kHalfTurn = glm::pi<double>();

Color lightColor(glm::dvec3 rgb) { return Color::from(Vec4(narrow(glm::max(rgb, 0.0)), 1)); }

// From the full angle of a cone, in degrees.
float halfAngle(double degrees) { return static_cast<float>(glm::radians(std::clamp(degrees, 0.0, 180.0)) / 2); }

// What the light gives at one metre, if it fades as ours do.
double localIntensity(const Object& light, double stated, double distance, const Space& space, Document& document) {
  if (document.author() == Author::Blender) return stated / (4 * kHalfTurn * kHalfTurn);  // from watts
  const auto decay = static_cast<double>(std::clamp<std::int64_t>(light.properties.integer("DecayType"), 0, 3));
  if (decay != 2) {
    document.warn("the light {} does not fade with the square of distance, as ours do; it is matched at the origin",
                  light.label());
  }
  if (distance < space.unit()) distance = 1;
  return stated * distance * distance / std::pow(distance / space.unit(), decay);
}

double verticalAngle(const Properties& camera) {
  enum ApertureMode : std::int64_t { kBothAngles, kHorizontalAngle, kVerticalAngle, kFocalLength };
  constexpr std::int64_t kFitsWidth = 2;
  constexpr double kMillimetresPerInch = 25.4;
  const double width = camera.number("FilmWidth", 0.816), height = camera.number("FilmHeight", 0.612);
  const double fieldOfView = glm::radians(camera.number("FieldOfView", 25.115));
  switch (camera.integer("ApertureMode", kVerticalAngle)) {
    case kBothAngles: return glm::radians(camera.number("FieldOfViewY", 40));
    case kHorizontalAngle: return 2 * std::atan(std::tan(fieldOfView / 2) * height / width);
    case kVerticalAngle: return fieldOfView;
    default: break;
  }
  const double shown = camera.integer("GateFit") == kFitsWidth
                           ? width * camera.number("AspectHeight", 200) / camera.number("AspectWidth", 320)
                           : height;
  return 2 * std::atan(shown * kMillimetresPerInch / 2 / camera.number("FocalLength", 35));
}

double orthographicHeight(const Properties& camera, const Space& space, const Document& document) {
  constexpr double kUnitsPerZoom = 30;
  const double metresPerZoom = document.author() == Author::Blender ? 1 : kUnitsPerZoom * space.unit();
  const double shape = camera.number("AspectHeight", 200) / camera.number("AspectWidth", 320);
  return camera.number("OrthoZoom", 1) * metresPerZoom * std::min(shape, 1.0);
}

glm::dquat turnTowards(const Space& space, glm::dvec3 forward, glm::dvec3 up) {
  const glm::dvec3 y = space.direction(up), z = -space.direction(forward);
  return glm::quat_cast(glm::dmat3(glm::cross(y, z), y, z));
}

}  // namespace

std::optional<ModelLight> readLight(const Object& attribute, double distance, const Space& space, Document& document) {
  enum LightType : std::int64_t { kPoint, kDirectional, kSpot };
  const Properties& values = attribute.properties;
  if (!values.flag("CastLight", true)) return std::nullopt;
  ModelLight light{.color = lightColor(values.vector("Color", 1))};
  const double stated = values.number("Intensity", 100) / 100;
  if (stated < 0) document.warn("the light {} is negative, and is left dark", attribute.label());

  const std::int64_t type = values.integer("LightType");
  if (type == kDirectional) {
    light.kind = ModelLight::Kind::Directional;
    light.intensity = narrow(std::max(document.author() == Author::Blender ? stated / kHalfTurn : stated, 0.0));
    return light;
  }
  light.intensity = narrow(localIntensity(attribute, std::max(stated, 0.0), distance, space, document));
  if (type == kSpot) {
    // Maya's penumbra may lie inside its cone, and files before 2012 have other names.
    const float inner = halfAngle(values.number("InnerAngle", values.number("HotSpot")));
    const float outer = halfAngle(values.number("OuterAngle", values.number("Cone angle", 45)));
    light.kind = ModelLight::Kind::Spot;
    light.innerAngle = std::min(inner, outer);
    light.outerAngle = std::max({inner, outer, 1e-3f});
  } else if (type != kPoint) {
    document.warn("the area or volume light {} is read as a point light", attribute.label());
  }
  return light;
}

std::optional<ModelLight> readAmbientLight(const Document& document) {
  const Color color = lightColor(document.settings().vector("AmbientColor"));
  if (color == Color{0, 0, 0}) return std::nullopt;
  return ModelLight{.kind = ModelLight::Kind::Ambient, .color = color};
}

Lens readLens(const Object& attribute, const Space& space, const Document& document) {
  const Properties& values = attribute.properties;
  Lens lens{.orthographic = values.integer("CameraProjectionType") == 1};
  const double zoom = lens.orthographic ? orthographicHeight(values, space, document) : verticalAngle(values);
  if (zoom > 1e-6 && zoom < (lens.orthographic ? 1e12 : kHalfTurn - 1e-3)) lens.zoom = narrow(zoom);
  lens.nearDistance = narrow(std::max(values.number("NearPlane", 10) * space.unit(), 1e-5));
  lens.farDistance = std::max(narrow(values.number("FarPlane", 4000) * space.unit()), lens.nearDistance * 1.01f);
  return lens;
}

glm::dquat lightTurn(const Space& space) { return turnTowards(space, {0, -1, 0}, {0, 0, -1}); }
glm::dquat cameraTurn(const Space& space) { return turnTowards(space, {1, 0, 0}, {0, 1, 0}); }

}  // namespace tercet::detail::fbx
