// What the engine's own classes declare. They have no reflect(), since scene comes before reflect among the modules.
#include "world/engine_classes.h"

#include <fmt/core.h>
#include <tercet/world/world.h>

#include <cmath>

#include "world/animation/animation_members.h"

namespace tercet::detail {
namespace {

// Far beyond any scene, and small enough for the products that a lens works out.
constexpr double kFarthest = 1e15;

void destroyUnlessRoot(Spatial& object) {
  if (object.parent()) object.destroy();
}

void declareSpatial(Class<Spatial>& c) {
  c.name("spatial").help("Anything with a place in the world. It can have no children.");
  c.property("position", &Spatial::position, [](Spatial& object, Vec3 to) { object.teleport(to); },
             {.help = "Metres, in the parent's space."});
  c.property("rotation", &Spatial::rotation, [](Spatial& object, Quat to) { object.teleport(object.position(), to); },
             {.help = "In the parent's space."});
  c.property("scale", &Spatial::scale, [](Spatial& object, Vec3 to) { object.setScale(to); },
             {.help = "Along its own axes."});
  c.property("visible", &Spatial::visible, &Spatial::setVisible, {.help = "Hiding it hides all below it."});
  c.property("layers", &Spatial::layers, &Spatial::setLayers,
             {.help = "Bits that cameras choose by; 0 for the parent's."});
  c.input("Kill", destroyUnlessRoot, {.help = "Destroys it and all below it."});
  c.input("Show", [](Spatial& object) { object.setVisible(true); }, {.help = "Makes it visible."});
  c.input("Hide", [](Spatial& object) { object.setVisible(false); }, {.help = "Hides it. It still collides."});
  c.input("Teleport", [](Spatial& object, Vec3 to) { object.teleport(to); },
          {.help = "Jumps to this position in the parent's space."});
  c.input("TeleportTo",
          [](Spatial& object, Ref<Spatial> place) {
            if (!place) return;
            object.setWorldPosition(place->worldPosition());
            object.setWorldRotation(place->worldRotation());
            object.teleport(object.position());
          },
          {.help = "Jumps to where that object is, and faces as it does."});
}

void declareNode(Class<Node>& c) { c.name("node").help("A place that other objects can be attached to."); }

void declareGeometry(Class<Geometry>& c) {
  c.name("geometry").help("Something that is drawn, and neither collides nor moves by itself.");
  c.property("mesh", &Geometry::mesh, &Geometry::setMesh, {.help = "What it is drawn as."});
  c.property("material", &Geometry::material, &Geometry::setMaterial, {.help = "Takes the place of the mesh's own."});
  c.property("effect", &Geometry::effect, &Geometry::setEffect, {.help = "Takes the place of the built-in one."});
  c.input("SetColor", &Geometry::setColor, {.help = "Gives it a plain material of this colour."});
}

void setFieldOfView(Camera& camera, float angle) {
  const Lens lens = camera.lens();
  if (lens.nearDistance > 0) return camera.setPerspective(angle, lens.nearDistance, lens.farDistance);
  camera.setPerspective(angle);
}

void setOrthographicHeight(Camera& camera, float height) {
  const Lens lens = camera.lens();
  if (height > 0) return camera.setOrthographic(height, lens.nearDistance, lens.farDistance);
  if (lens.orthographic) setFieldOfView(camera, Lens().zoom);
}

// It pushes the far distance out of its way, so that setting the two in order can reach any lens.
Result<void> setNearDistance(Camera& camera, float distance) {
  Lens lens = camera.lens();
  if (!lens.orthographic && distance <= 0) return Error{.cause = "with perspective, it must be above 0"};
  lens.nearDistance = distance;
  if (lens.farDistance <= distance) lens.farDistance = distance + std::max(1.0f, std::abs(distance));
  camera.setLens(lens);
  return {};
}

Result<void> setFarDistance(Camera& camera, float distance) {
  Lens lens = camera.lens();
  if (distance <= lens.nearDistance) {
    return Error{.cause = fmt::format("it must be beyond the near distance, which is {}", lens.nearDistance)};
  }
  lens.farDistance = distance;
  camera.setLens(lens);
  return {};
}

void declareCamera(Class<Camera>& c) {
  const MemberOptions view{.min = radians(0.01), .max = radians(179.99), .angle = true};
  const auto withHelp = [](MemberOptions options, std::string_view help) {
    options.help = help;
    return options;
  };
  c.name("camera").help("A view of the world, along its own -Z.");
  c.property(
      "fieldOfView", [](const Camera& camera) { return (camera.lens().orthographic ? Lens() : camera.lens()).zoom; },
      setFieldOfView, withHelp(view, "From the bottom of the picture to its top. Setting it gives perspective."));
  c.property("orthographicHeight",
             [](const Camera& camera) { return camera.lens().orthographic ? camera.lens().zoom : 0; },
             setOrthographicHeight, {.help = "Metres that it sees with no perspective; 0 for perspective.", .min = 0});
  c.property("nearDistance", [](const Camera& camera) { return camera.lens().nearDistance; }, setNearDistance,
             {.help = "It sees nothing nearer. Setting it beyond the far distance moves that too.",
              .min = -kFarthest,
              .max = kFarthest});
  c.property("farDistance", [](const Camera& camera) { return camera.lens().farDistance; }, setFarDistance,
             {.help = "It sees nothing further.", .min = -kFarthest, .max = kFarthest});
  c.property("visibleLayers", &Camera::visibleLayers, &Camera::setVisibleLayers,
             {.help = "It draws what is on one of these."});
  c.input("Activate", [](Camera& camera) { camera.world().setCamera(&camera); },
          {.help = "The world is seen through it."});
  c.input("SetFieldOfView", setFieldOfView, withHelp(view, "Zooms."));
  c.input("LookAt",
          [](Camera& camera, Ref<Spatial> seen) {
            if (seen) camera.lookAt(seen->worldPosition());
          },
          {.help = "Turns to that object."});
}

// One field of a Collider or a Body, which are got and set whole.
template <auto Get, auto Set, class Whole, class Field>
void declareField(Class<WorldObject>& c, std::string_view name, Field Whole::*field, const MemberOptions& options) {
  const auto set = [field](WorldObject& object, const Field& value) {
    Whole whole = (object.*Get)();
    whole.*field = value;
    (object.*Set)(whole);
  };
  c.property(
      name, [field](const WorldObject& object) -> Field { return (object.*Get)().*field; }, set, options);
}

void declareCollider(Class<WorldObject>& c) {
  const auto declare = [&](std::string_view name, auto field, const MemberOptions& options) {
    declareField<&WorldObject::collider, &WorldObject::setCollider>(c, name, field, options);
  };
  declare("shape", &Collider::shape, {.help = "What it collides as."});
  declare("collisionLayers", &Collider::layers,
          {.help = "Bits. Two objects meet if each is on a layer in the other's mask."});
  declare("collisionMask", &Collider::mask, {.help = "The layers that it meets."});
  declare("trigger", &Collider::trigger, {.help = "It stops nothing, and only notices what is in it."});
  declare("friction", &Collider::friction, {.help = "0 is ice.", .min = 0});
  declare("bounce", &Collider::bounce, {.help = "The share of its speed that it rebounds with.", .min = 0, .max = 1});
}

void declareBody(Class<WorldObject>& c) {
  const auto declare = [&](std::string_view name, auto field, const MemberOptions& options) {
    declareField<&WorldObject::body, &WorldObject::setBody>(c, name, field, options);
  };
  declare("mass", &Body::mass, {.help = "Kilograms. With 0, gravity and contacts do not move it.", .min = 0});
  declare("gravityScale", &Body::gravityScale, {.help = "How much of the world's gravity it feels."});
  declare("linearDamping", &Body::linearDamping,
          {.help = "The share of its speed that it loses in a second.", .min = 0, .max = 1});
  declare("angularDamping", &Body::angularDamping,
          {.help = "The share of its spin that it loses in a second.", .min = 0, .max = 1});
  declare("upright", &Body::upright, {.help = "Contacts do not turn it."});
  declare("canSleep", &Body::canSleep, {.help = "At rest, it stops being simulated."});
}

void declareWorldObject(ClassBuilder& builder) {
  Class<WorldObject> c(builder);
  c.name("object").help("Something that can be drawn, collide, move and have mass.");
  declareCollider(c);
  declareBody(c);
  c.property("velocity", &WorldObject::velocity, &WorldObject::setVelocity, {.help = "Metres a second."});
  c.property("acceleration", &WorldObject::acceleration, &WorldObject::setAcceleration,
             {.help = "Metres a second squared, besides gravity."});
  c.property("angularVelocity", &WorldObject::angularVelocity, &WorldObject::setAngularVelocity,
             {.help = "Its direction is the axis, and its length the angle turned in a second.", .angle = true});
  c.input("SetVelocity", &WorldObject::setVelocity, {.help = "Metres a second."});
  c.input("SetAngularVelocity", &WorldObject::setAngularVelocity,
          {.help = "The axis, and the angle turned in a second.", .angle = true});
  declareAnimation(builder);
}

const ClassEntry kWorldObjectEntry{kLineage<WorldObject>, factoryOf<WorldObject>(), declareWorldObject, true};

}  // namespace

void addEngineClasses() {
  static_cast<void>(&Listed<Spatial, declareSpatial, true>::entry);
  static_cast<void>(&Listed<Node, declareNode, true>::entry);
  static_cast<void>(&Listed<Geometry, declareGeometry, true>::entry);
  static_cast<void>(&Listed<Camera, declareCamera, true>::entry);
  static_cast<void>(&Listed<BoneNode, declareBone, true>::entry);
  addAudioClasses();
  addHudClasses();
  addParticleClasses();
  addTweenClasses();
}

}  // namespace tercet::detail
