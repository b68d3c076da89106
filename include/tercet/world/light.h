#pragma once

#include <tercet/core/color.h>
#include <tercet/reflect/class.h>
#include <tercet/scene/node.h>

#include <array>
#include <cstdint>
#include <string_view>

namespace tercet {

namespace detail {
class LightSync;
}

// How a light spreads, as plain data for the renderer. A light shines along its own -Z.
struct Emission {
  enum class Kind : std::uint8_t { Ambient, Directional, Point, Spot };

  Kind kind = Kind::Point;
  float range = 0;                             // of a point or spot light; 0 works it out from the brightness
  float innerAngle = 0, outerAngle = kPi / 4;  // of a spot light, from its axis
  bool shadows = false;                        // of a spot light, or a directional one with no function
  float shadowDistance = 60;                   // of a directional light

  // For a new kind of light: `hlsl` defines `float3 function(Surface s, LightData light)`, which is given `values`.
  // The kind still decides where the light reaches. Both texts are read after emission() has returned, so they must be
  // literals or members.
  std::string_view function{};
  std::string_view hlsl{};
  std::array<Vec4, 2> values{};
};

// The base of all lights. One that is hidden, or on no layer that a camera sees, gives that camera no light.
class Light : public Node {
 public:
  Color color() const { return color_; }
  void setColor(Color color) { change(color_, color); }

  // With 1, a white matte surface that faces the light is white; for a point or spot light, at 1 metre.
  float intensity() const { return intensity_; }
  void setIntensity(float intensity) { change(intensity_, intensity); }

  // Unlike hiding, this leaves its children alone.
  bool on() const { return on_; }
  void setOn(bool on) { change(on_, on); }
  void turnOn() { setOn(true); }
  void turnOff() { setOn(false); }
  void toggle() { setOn(!on_); }

  static void reflect(Class<Light>& c);

 protected:
  Light();

  // Called at the end of the tick in which the light was spawned, and of each in which it changed.
  virtual Emission emission() const = 0;

  // Sets a member that emission() or onChanged() reads.
  template <class T>
  void change(T& member, const T& value) {
    if (member == value) return;
    member = value;
    enlist();
    onChanged();
  }

  // Called straight after each change.
  virtual void onChanged() {}

 private:
  friend class detail::LightSync;
  void enlist();

  Color color_;
  float intensity_ = 1;
  bool on_ = true;
  bool enlisted_ = false;
};

}  // namespace tercet
