// The built-in kinds of light.
#pragma once

#include <tercet/world/light.h>

namespace tercet {

// Comes equally from all sides, everywhere.
class AmbientLight : public Light {
 public:
  static void reflect(Class<AmbientLight>& c);

 protected:
  Emission emission() const override;
};

// Parallel rays along its -Z, everywhere.
class DirectionalLight : public Light {
 public:
  bool shadows() const { return shadows_; }
  void setShadows(bool shadows) { change(shadows_, shadows); }

  // The metres from the camera at which its shadows have faded out. A shorter distance gives sharper ones.
  float shadowDistance() const { return shadowDistance_; }
  void setShadowDistance(float distance) { change(shadowDistance_, distance); }

  static void reflect(Class<DirectionalLight>& c);

 protected:
  Emission emission() const override;

 private:
  bool shadows_ = false;
  float shadowDistance_ = Emission().shadowDistance;
};

// Shines all round, and falls off with the square of the distance.
class PointLight : public Light {
 public:
  // Where it has faded to nothing, in metres that scale with the node. 0 works it out from the brightness.
  float range() const { return range_; }
  void setRange(float range) { change(range_, range); }

  static void reflect(Class<PointLight>& c);

 protected:
  Emission emission() const override;

 private:
  float range_ = 0;
};

// The light of a point, within a cone about its -Z.
class SpotLight : public Light {
 public:
  // As for a PointLight.
  float range() const { return range_; }
  void setRange(float range) { change(range_, range); }

  // From the axis, up to a right angle. It is full within the inner angle, and fades to nothing at the outer.
  float innerAngle() const { return innerAngle_; }
  float outerAngle() const { return outerAngle_; }
  void setInnerAngle(float angle) { change(innerAngle_, angle); }
  void setOuterAngle(float angle) { change(outerAngle_, angle); }

  bool shadows() const { return shadows_; }
  void setShadows(bool shadows) { change(shadows_, shadows); }

  static void reflect(Class<SpotLight>& c);

 protected:
  Emission emission() const override;

 private:
  float range_ = 0;
  float innerAngle_ = Emission().innerAngle, outerAngle_ = Emission().outerAngle;
  bool shadows_ = false;
};

}  // namespace tercet
