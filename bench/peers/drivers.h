// What a game writes for `driven` when its engine has no velocities. It keeps the poses itself, so it never reads
// one back from the engine.
#pragma once

#include <memory>

#include "harder.h"

namespace bench {

template <class Engine> class Drivers {
 public:
  // Objects are visited in the order in which they were added. Those that do not move themselves are ignored.
  void add(const HarderScene& s, int i) {
    if (s.chases(i)) actors.push_back(std::make_unique<Chaser>(i, s.start(i).p, s.chase(i)));
    if (!s.coasts(i)) return;
    Vec3 spin = s.motions[i].angularVelocity;
    coasters.push_back({i, s.start(i), s.motions[i].velocity * kFrameSeconds,
                        axisAngle(spin, std::sqrt(dot(spin, spin)) * kFrameSeconds)});
  }

  void update(Engine& engine) {
    for (Coaster& c : coasters) {
      Quat q = c.turn * c.pose.q;
      float k = 1 / std::sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
      c.pose = {c.pose.p + c.stride, {q.x * k, q.y * k, q.z * k, q.w * k}};
      engine.move(c.object, c.pose);
    }
    for (auto& actor : actors) actor->update(engine);
  }

 private:
  struct Coaster { int object; Pose pose; Vec3 stride; Quat turn; };

  struct Actor {
    virtual ~Actor() = default;
    virtual void update(Engine&) = 0;
  };

  struct Chaser : Actor {
    Chaser(int i, Vec3 p, Chase c) : object(i), position(p), chase(c) {}
    void update(Engine& engine) override {
      Pose pose = chase.next(position);
      position = pose.p;
      engine.move(object, pose);
    }
    int object;
    Vec3 position;
    Chase chase;
  };

  std::vector<Coaster> coasters;
  std::vector<std::unique_ptr<Actor>> actors;
};

}  // namespace bench
