#pragma once

#include <tercet/entities/shaped_entity.h>

namespace tercet {

// A loose thing, such as a crate. It starts with a mass of 10 kilograms; with 0 it is fixed.
class Prop : public ShapedEntity {
 public:
  Output<float> onHit;  // with the impulse; what hit it is the activator
  Output<> onBreak;

  // Newton-seconds.
  float hitImpulse = 0;    // a softer touch is not a hit
  float breakImpulse = 0;  // a hit this hard breaks it; with 0 none does

  Prop();

  // Fires onBreak and destroys it.
  void shatter() { shatterBy({}); }

  void onContactBegin(const Contact& contact) override;

  static void reflect(Class<Prop>& c);

 private:
  void shatterBy(const Ref<Spatial>& activator);
};

}  // namespace tercet
