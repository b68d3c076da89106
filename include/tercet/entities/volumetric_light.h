#pragma once

#include <tercet/scene/geometry.h>
#include <tercet/world/lights.h>

namespace tercet {

// A point light with a shaft of lit air along its -Z: a child named "shaft", of four quads that fade by vertex alpha.
// The shaft has the light's colour, and shows while the light is on. A subclass's onChanged() must call this one's.
class VolumetricLight : public PointLight {
 public:
  VolumetricLight();

  // Metres. The width is that of the far end.
  float shaftLength() const { return shaftLength_; }
  float shaftWidth() const { return shaftWidth_; }
  void setShaftLength(float length) { change(shaftLength_, length); }
  void setShaftWidth(float width) { change(shaftWidth_, width); }

  // The share of the light's colour that a quad adds to the picture beside the lamp.
  float haze() const { return haze_; }
  void setHaze(float haze) { change(haze_, haze); }

  static void reflect(Class<VolumetricLight>& c);

 protected:
  void onChanged() override { fitShaft(); }

 private:
  void fitShaft();

  Ref<Geometry> shaft_;
  float shaftLength_ = 3, shaftWidth_ = 2;
  float haze_ = 0.1f;
};

}  // namespace tercet
