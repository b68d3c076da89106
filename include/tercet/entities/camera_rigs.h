// Ways of moving a camera. Spawn one and set its fields; destroy it, or put it to sleep, to stop it.
#pragma once

#include <tercet/frame/key.h>
#include <tercet/physics/collider.h>
#include <tercet/scene/camera.h>

namespace tercet {

template <class T>
class Class;

// A rig acts late in each tick, when everything else has moved. Derive from this to make your own.
class CameraRig : public Node {
 public:
  Ref<Camera> camera;  // the world's while this is empty; if it is destroyed, the rig stops

  CameraRig();

  static void reflect(Class<CameraRig>& c);

 protected:
  virtual void place(Camera& placed, float seconds) = 0;
};

// W, A, S and D fly; E and Q rise and sink; Shift hurries. The mouse looks around while it is captured, or while
// `lookButton` is held. The camera starts from wherever it is.
class FreeFlyRig : public CameraRig {
 public:
  float speed = 10;  // metres a second; the wheel changes it
  float radiansPerPixel = 0.003f;
  Key lookButton = Key::MouseRight;

  static void reflect(Class<FreeFlyRig>& c);

 protected:
  void place(Camera& placed, float seconds) override;
};

// Dragging with the left button circles `center`, dragging with another moves it, and the wheel goes nearer.
class OrbitRig : public CameraRig {
 public:
  Vec3 center{0};
  float distance = 5;
  float yaw = 0;         // 0 looks along -Z
  float pitch = -0.35f;  // negative looks down
  float nearest = 0.01f, farthest = 100000;
  float radiansPerPixel = 0.006f;

  static void reflect(Class<OrbitRig>& c);

 protected:
  void place(Camera& placed, float seconds) override;
};

// Follows behind a target, upright however the target leans.
class ThirdPersonRig : public CameraRig {
 public:
  explicit ThirdPersonRig(Ref<Spatial> followed = {}) : target(followed) {}

  Ref<Spatial> target;

  // From the target, turned with its heading: +Z is behind it.
  Vec3 offset{0, 4, 9};
  Vec3 aim{0, 1.5f, 0};

  float lag = 0.2f;         // seconds to close about two thirds of the gap; 0 follows rigidly
  float snapDistance = 25;  // when the target jumps further than this in one tick, the camera jumps too

  // The camera comes nearer at once when a collider on these layers would hide the target, and eases back after.
  // It looks out from straight above the target, at the height of `aim`. The target and all below it do not count.
  CollisionLayers walls = 0;
  float clearance = 0.4f;  // metres that it keeps from them

  static void reflect(Class<ThirdPersonRig>& c);

 protected:
  void place(Camera& placed, float seconds) override;

 private:
  float freeShare(Vec3 from, Vec3 to) const;

  Ref<Spatial> followed_;
  Vec3 lastTarget_{0}, anchor_{0};
  float heading_ = 0;
  float reach_ = 1;  // the share of the way out that walls allow
};

}  // namespace tercet
