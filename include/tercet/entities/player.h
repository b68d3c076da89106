#pragma once

#include <tercet/entities/character.h>
#include <tercet/reflect/class.h>
#include <tercet/scene/camera.h>

namespace tercet {

// A Character that the world is seen through. W, A, S and D walk, Shift hurries and Space jumps. The arrow keys look
// around, and so does the mouse while it is captured. E or a click sends "Use" to what it looks at, as the activator.
// A dot marks the middle of the view, and grows and turns yellow over what can be used.
class Player : public Character {
 public:
  float speed = 4;     // metres a second
  float reach = 2.5f;  // metres from the eye
  float radiansPerPixel = 0.0025f;
  float turnSpeed = radians(120.0f);  // a second, by the arrow keys

  Player();

  Ref<Camera> eye() const { return eye_; }

  // What it looks at within reach, or the nearest above that, with an input "Use" and no property "usable" that is
  // false. Empty if there is none.
  Ref<Spatial> usableInSight() const;

  void onSpawn() override;
  void update(float seconds) override;
  void onDestroy() override;

  static void reflect(Class<Player>& c);

 private:
  void look(float seconds);
  void steer();
  void showSight(bool overUsable);

  Ref<Camera> eye_;
  Ref<Geometry> sight_;
};

}  // namespace tercet
