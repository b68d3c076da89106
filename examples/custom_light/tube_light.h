#pragma once

#include <tercet/tercet.h>

// A new kind of light, made outside the engine: a line along its own -Z and +Z, like a neon tube.
class TubeLight : public tercet::Light {
 public:
  float length() const { return length_; }
  void setLength(float length) { change(length_, length); }

  static void reflect(tercet::Class<TubeLight>& c) {
    c.name("tube_light").help("A glowing line.");
    c.property("length", &TubeLight::length, &TubeLight::setLength, {.help = "Metres.", .min = 0});
  }

 protected:
  tercet::Emission emission() const override {
    return {.range = length_ + kReach, .function = "tubeLight", .hlsl = kHlsl, .values = {tercet::Vec4(length_ / 2)}};
  }

 private:
  static constexpr float kReach = 3;  // metres

  // A surface is lit from the point of the tube that is nearest to it.
  static constexpr const char* kHlsl = R"(
    float3 tubeLight(Surface s, LightData light) {
      float halfLength = light.values[0].x * light.scale;
      float along = clamp(dot(s.world - light.position, light.forward), -halfLength, halfLength);
      return pointLight(s, light.position + light.forward * along, light.color);
    })";

  float length_ = 1;
};
