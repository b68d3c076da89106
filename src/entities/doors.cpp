#include <tercet/entities/doors.h>
#include <tercet/world/world.h>

namespace tercet {
namespace {

// Around its shape, or failing that its mesh: along its own axes, at its own scale.
Aabb slabOf(const BaseDoor& door) {
  const Shape shape = door.collider().shape;
  const Aabb own = shape ? shape.bounds() : door.mesh() ? door.mesh()->bounds() : Aabb{Vec3(0), Vec3(0)};
  return own.transformed(Transform{.scale = door.scale()}.matrix());
}

Vec3 travelOf(const SlidingDoor& door) { return door.travel == Vec3(0) ? kUp * slabOf(door).size().y : door.travel; }

struct HingeLine {
  Vec3 point;
  Vec3 axis;  // a positive angle about it swings the door towards -Z
};

HingeLine hingeLineOf(const SwingingDoor& door) {
  const Aabb slab = slabOf(door);
  const Vec3 middle = slab.center();
  switch (door.hinge) {
    case DoorHinge::Left: return {{slab.min.x, 0, middle.z}, kUp};
    case DoorHinge::Right: return {{slab.max.x, 0, middle.z}, -kUp};
    case DoorHinge::Top: return {{0, slab.max.y, middle.z}, kRight};
    case DoorHinge::Bottom: return {{0, slab.min.y, middle.z}, -kRight};
    case DoorHinge::Origin: break;
  }
  return {Vec3(0), middle.x < 0 ? -kUp : kUp};
}

}  // namespace

BaseDoor::BaseDoor() : MovingPart({1.2f, 2.2f, 0.12f}, {0.35f, 0.18f, 0.07f}) {}

void BaseDoor::open() {
  jumpOpenIfAsked();
  if (state() == DoorState::Open) return waitFor(wait);
  if (state() == DoorState::Opening) return;
  if (locked) return onLocked.fire();
  headFor(1);
  if (progress() == 0) onUnlatched();
  onOpen.fire();
  if (progress() == 1) onGoalReached();  // it had been told to close, and had not yet moved
}

void BaseDoor::close() {
  jumpOpenIfAsked();
  if (goal() == 0) return;
  headFor(0);
  onClose.fire(lastActivator());
  if (progress() == 0) onGoalReached();
}

void BaseDoor::toggle() {
  jumpOpenIfAsked();
  goal() == 0 ? open() : close();
}

void BaseDoor::use() {
  if (usable) toggle();
}

DoorState BaseDoor::state() const {
  if (goal() == 0) return progress() == 0 ? DoorState::Closed : DoorState::Closing;
  return progress() == goal() ? DoorState::Open : DoorState::Opening;
}

bool BaseDoor::advance(float seconds) {
  jumpOpenIfAsked();
  return MovingPart::advance(seconds);
}

void BaseDoor::onGoalReached() {
  if (goal() == 0) return onClosed.fire(lastActivator());
  onOpened.fire(lastActivator());
  waitFor(wait);
}

void BaseDoor::jumpOpenIfAsked() {
  if (!std::exchange(startOpen, false)) return;
  finishFitting();
  jumpTo(1);
}

void BaseDoor::reflect(Class<BaseDoor>& c) {
  c.name("base_door").help("The base of both kinds of door. Place a door where it is when closed.");
  c.property("wait", &BaseDoor::wait, {.help = "Seconds that it stays open; -1 until it is told to close."});
  c.property("locked", &BaseDoor::locked, {.help = "It does not open."});
  c.property("usable", &BaseDoor::usable, {.help = "The player can open and close it by hand."});
  c.property("startOpen", &BaseDoor::startOpen, {.help = "It jumps open as play begins, and stays so until told."});
  c.property("state", &BaseDoor::state,
             {.help = "What it is doing.",
              .choices = {{"closed", DoorState::Closed},
                          {"opening", DoorState::Opening},
                          {"open", DoorState::Open},
                          {"closing", DoorState::Closing}}});
  c.input("Open", &BaseDoor::open, {.help = "Opens it, unless it is locked. If it is open, its wait starts again."});
  c.input("Close", &BaseDoor::close, {.help = "Closes it, locked or not."});
  c.input("Toggle", &BaseDoor::toggle, {.help = "Sends it the other way."});
  c.input("Use", &BaseDoor::use, {.help = "From the player: toggles it, if it is usable."});
  c.input("Lock", &BaseDoor::lock, {.help = "Stops it opening."});
  c.input("Unlock", &BaseDoor::unlock, {.help = "Lets it open."});
  c.output("OnOpen", &BaseDoor::onOpen, {.help = "It began to open."});
  c.output("OnOpened", &BaseDoor::onOpened, {.help = "It is fully open."});
  c.output("OnClose", &BaseDoor::onClose, {.help = "It began to close."});
  c.output("OnClosed", &BaseDoor::onClosed, {.help = "It is fully closed."});
  c.output("OnLocked", &BaseDoor::onLocked, {.help = "It was told to open while it was locked."});
}

Transform SlidingDoor::poseAt(float progress) const { return {travelOf(*this) * progress}; }
float SlidingDoor::progressPerSecond() const { return speed / glm::length(travelOf(*this)); }

void SlidingDoor::reflect(Class<SlidingDoor>& c) {
  const MemberOptions speed{.help = "Metres a second.", .min = 0};
  c.name("door").help("A door that slides.");
  c.property("travel", &SlidingDoor::travel, {.help = "Metres along its own axes; if zero, it rises by its height."});
  c.property("speed", &SlidingDoor::speed, speed);
  c.input(
      "SetSpeed", [](SlidingDoor& door, float to) { door.speed = to; }, speed);
}

Transform SwingingDoor::poseAt(float progress) const {
  const auto [point, axis] = hingeLineOf(*this);
  const Quat turn = axisAngle(axis, angle * progress);
  return {point - turn * point, turn};
}

float SwingingDoor::progressPerSecond() const { return speed / angle; }

void SwingingDoor::onUnlatched() {
  const Ref<Spatial> opener = world().activator();
  if (twoWay && opener) angle = std::copysign(angle, glm::dot(worldPosition() - opener->worldPosition(), forward()));
}

void SwingingDoor::reflect(Class<SwingingDoor>& c) {
  const MemberOptions speed{.help = "The angle that it turns in a second.", .min = 0, .angle = true};
  c.name("swinging_door").help("A door that turns on a hinge.");
  c.property("hinge", &SwingingDoor::hinge,
             {.help = "The edge that it turns about, as seen from its +Z side; or its own Y axis.",
              .choices = {{"left", DoorHinge::Left},
                          {"right", DoorHinge::Right},
                          {"top", DoorHinge::Top},
                          {"bottom", DoorHinge::Bottom},
                          {"origin", DoorHinge::Origin}}});
  c.property("angle", &SwingingDoor::angle,
             {.help = "How far it swings towards its own -Z; if negative, the other way.", .angle = true});
  c.property("speed", &SwingingDoor::speed, speed);
  c.property("twoWay", &SwingingDoor::twoWay, {.help = "It swings away from whoever opens it."});
  c.input(
      "SetSpeed", [](SwingingDoor& door, float to) { door.speed = to; }, speed);
}

}  // namespace tercet
