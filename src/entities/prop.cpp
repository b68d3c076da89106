#include <tercet/entities/prop.h>

namespace tercet {

Prop::Prop() : ShapedEntity(Vec3(0.75f), {0.55f, 0.36f, 0.14f}) { setMass(10); }

void Prop::shatterBy(const Ref<Spatial>& activator) {
  if (destroyed()) return;
  onBreak.fire(activator);
  destroy();
}

void Prop::onContactBegin(const Contact& contact) {
  if (contact.impulse >= hitImpulse) onHit.fire(contact.impulse, contact.other);
  if (breakImpulse > 0 && contact.impulse >= breakImpulse) shatterBy(contact.other);
}

void Prop::reflect(Class<Prop>& c) {
  c.name("prop").help("A loose thing, such as a crate. With a mass of 0 it is fixed.");
  c.property("hitImpulse", &Prop::hitImpulse, {.help = "Newton-seconds; a softer touch is not a hit.", .min = 0});
  c.property("breakImpulse", &Prop::breakImpulse,
             {.help = "Newton-seconds; a hit this hard breaks it. With 0 none does.", .min = 0});
  c.input("AddImpulse", [](Prop& prop, Vec3 impulse) { prop.addImpulse(impulse); },
          {.help = "Kicks it: newton-seconds, in the world's space."});
  c.input("SetMass", &Prop::setMass, {.help = "Kilograms. 0 fixes it, and more lets it go.", .min = 0});
  c.input("Wake", &Prop::wakeBody, {.help = "Starts simulating it again."});
  c.input("Break", &Prop::shatter, {.help = "Fires OnBreak and destroys it."});
  c.output("OnHit", &Prop::onHit, {.help = "Something hit it, with this impulse. That is the activator."});
  c.output("OnBreak", &Prop::onBreak, {.help = "It broke."});
}

}  // namespace tercet
