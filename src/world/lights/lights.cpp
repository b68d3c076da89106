#include <tercet/world/lights.h>

#include <utility>

#include "world/world_state.h"

namespace tercet {
namespace {

constexpr std::string_view kLightRangeHelp = "Metres at which it has faded to nothing; 0 follows its brightness.";

}  // namespace

Light::Light() { enlist(); }

void Light::enlist() {
  if (!std::exchange(enlisted_, true)) detail::WorldState::of(world()).lights.note(detail::SceneGraph::slotOf(*this));
}

void Light::reflect(Class<Light>& c) {
  c.name("light").help("The base of all lights.");
  c.property("color", &Light::color, &Light::setColor, {.help = "Its alpha is ignored."});
  c.property("intensity", &Light::intensity, &Light::setIntensity,
             {.help = "1 makes a white surface white; for a point or spot light, at 1 metre.", .min = 0});
  c.property("on", &Light::on, &Light::setOn, {.help = "Whether it shines."});
  c.input("TurnOn", &Light::turnOn, {.help = "Makes it shine."});
  c.input("TurnOff", &Light::turnOff, {.help = "Makes it dark."});
  c.input("Toggle", &Light::toggle, {.help = "Turns it on if it is off, and off if it is on."});
  c.input("SetOn", &Light::setOn, {.help = "Turns it on for true, and off for false."});
  c.input("SetColor", &Light::setColor, {.help = "Changes its colour."});
  c.input("SetIntensity", &Light::setIntensity, {.help = "Changes its intensity.", .min = 0});
}

Emission AmbientLight::emission() const { return {.kind = Emission::Kind::Ambient}; }

void AmbientLight::reflect(Class<AmbientLight>& c) {
  c.name("ambient_light").help("Light that comes equally from all sides, everywhere.");
}

Emission DirectionalLight::emission() const {
  return {.kind = Emission::Kind::Directional, .shadows = shadows_, .shadowDistance = shadowDistance_};
}

void DirectionalLight::reflect(Class<DirectionalLight>& c) {
  c.name("directional_light").help("Parallel rays along its -Z, everywhere.");
  c.property("shadows", &DirectionalLight::shadows, &DirectionalLight::setShadows, {.help = "Whether it casts them."});
  c.property("shadowDistance", &DirectionalLight::shadowDistance, &DirectionalLight::setShadowDistance,
             {.help = "Metres from the camera at which its shadows have faded out.", .min = 0});
  c.input("SetShadows", &DirectionalLight::setShadows, {.help = "Turns its shadows on or off."});
}

Emission PointLight::emission() const { return {.kind = Emission::Kind::Point, .range = range_}; }

void PointLight::reflect(Class<PointLight>& c) {
  c.name("point_light").help("Shines all round, and falls off with the square of the distance.");
  c.property("range", &PointLight::range, &PointLight::setRange, {.help = kLightRangeHelp, .min = 0});
  c.input("SetRange", &PointLight::setRange, {.help = kLightRangeHelp, .min = 0});
}

Emission SpotLight::emission() const {
  return {.kind = Emission::Kind::Spot,
          .range = range_,
          .innerAngle = innerAngle_,
          .outerAngle = outerAngle_,
          .shadows = shadows_};
}

void SpotLight::reflect(Class<SpotLight>& c) {
  const auto angle = [](std::string_view help) {
    return MemberOptions{.help = help, .min = 0, .max = kPi / 2, .angle = true};
  };
  c.name("spot_light").help("The light of a point, within a cone about its -Z.");
  c.property("range", &SpotLight::range, &SpotLight::setRange, {.help = kLightRangeHelp, .min = 0});
  c.property("innerAngle", &SpotLight::innerAngle, &SpotLight::setInnerAngle,
             angle("From its axis to where it begins to fade."));
  c.property("outerAngle", &SpotLight::outerAngle, &SpotLight::setOuterAngle, angle("From its axis to its edge."));
  c.property("shadows", &SpotLight::shadows, &SpotLight::setShadows, {.help = "Whether it casts them."});
  c.input("SetRange", &SpotLight::setRange, {.help = kLightRangeHelp, .min = 0});
  c.input("SetOuterAngle", &SpotLight::setOuterAngle, angle("Widens or narrows its cone."));
  c.input("SetShadows", &SpotLight::setShadows, {.help = "Turns its shadows on or off."});
}

}  // namespace tercet
