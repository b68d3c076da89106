// The harder rendered workloads as plain data. WORKLOADS.md is the specification.
#pragma once

#include "workloads.h"

namespace bench {

enum class Harder { Shuffled, Flight, Crowd, Variety, Driven };

inline const std::array<std::string, 5> kHarderNames{"shuffled", "flight", "crowd", "variety", "driven"};
inline bool isHarder(const std::string& name) { return std::count(kHarderNames.begin(), kHarderNames.end(), name); }

constexpr int kOrders = 8, kVariedMeshes = 2000, kVariedMaterials = 500;
constexpr float kFrameSeconds = 1.f / 60;

// The state and the rule of an object that moves by its own update.
struct Chase {
  Vec3 home;
  uint8_t phase;

  Pose next(Vec3 position) {
    const Pose& o = kOrbit[++phase];
    return {position + (home + o.p - position) * .1f, o.q};
  }
};

// The Scene beneath it has the field, the camera and which objects move. Each further table is empty unless its
// workload uses it.
struct HarderScene : Scene {
  struct Course { uint32_t x, z, vx, vz; };  // in 2^-24 of the side, and those a frame
  struct Look { uint16_t mesh, material; };
  struct Motion { Vec3 velocity, angularVelocity; };

  Harder harder;
  std::vector<std::vector<int>> orders;
  std::vector<Course> courses;
  std::vector<float> scales;
  std::vector<Look> looks;
  std::vector<Motion> motions;

  HarderScene(const std::string& name, int n)
      : Scene(name == "crowd" || name == "variety" ? "mixed" : "swarm", n),
        harder(Harder(std::find(kHarderNames.begin(), kHarderNames.end(), name) - kHarderNames.begin())) {
    if (!isHarder(name)) throw std::runtime_error("unknown workload " + name);
    if (harder == Harder::Shuffled)
      while (orders.size() < kOrders) orders.push_back(drawOrder());
    else
      for (int i = 0; i < n; ++i) drawMore(i);
  }

  int meshCount() const { return looks.empty() ? kMeshes : kVariedMeshes; }
  int materialCount() const { return looks.empty() ? kMaterials : kVariedMaterials; }
  Look look(int i) const { return looks.empty() ? Look{objects[i].mesh, objects[i].material} : looks[i]; }
  bool scaled() const { return !scales.empty(); }
  float scale(int i) const { return scaled() ? scales[i] : 1; }
  bool coasts(int i) const { return harder == Harder::Driven && i % 2 == 0; }
  bool chases(int i) const { return harder == Harder::Driven && i % 2 == 1; }
  Chase chase(int i) const { return {objects[i].home, objects[i].phase}; }

  Mesh mesh(int m) const {
    return looks.empty() ? makeMesh(m) : hexahedron({.5f, .1f + .01f * (m % 40), .1f + .008f * (m / 40), .5f});
  }
  Vec3 tint(int m) const {
    return looks.empty() ? colour(m) : Vec3{.2f, .2f, .2f} + Vec3{m % 10 / 9.f, m / 10 % 10 / 9.f, m / 100 / 4.f} * .8f;
  }

  Pose start(int i) const { return harder == Harder::Flight ? flown(i, 0) : pose(i, 0); }

  Pose flown(int i, int frame) const {
    auto along = [&](uint32_t from, uint32_t speed) {
      return (float(int((from + speed * frame) & 0xffffff)) / 16777216.f - .5f) * side;
    };
    const Course& c = courses[i];
    return {{along(c.x, c.vx), objects[i].home.y, along(c.z, c.vz)}, kOrbit[(objects[i].phase + frame) & 255].q};
  }

  // The game update of one frame. In `driven` there is none.
  template <class Engine> void step(int frame, Engine& engine) {
    if (harder == Harder::Shuffled)
      for (int i : orders[frame % kOrders]) engine.move(i, pose(i, frame));
    else if (harder == Harder::Flight)
      for (int i = 0; i < count; ++i) engine.move(i, flown(i, frame));
    else if (harder != Harder::Driven)
      for (int i = 0, s = stride(); i < count; i += s) engine.move(i, pose(i, frame));
  }

 private:
  std::vector<int> drawOrder() {
    std::vector<int> order(count);
    std::iota(order.begin(), order.end(), 0);
    for (int k = count - 1; k > 0; --k) std::swap(order[k], order[rng.below(k + 1)]);
    return order;
  }

  void drawMore(int i) {
    auto centred = [&](float size) { return (rng.unit() - .5f) * size; };
    auto speed = [&] { return rng.below(1 << 17) - (1u << 16); };
    if (harder == Harder::Flight) courses.push_back({rng.below(1 << 24), rng.below(1 << 24), speed(), speed()});
    if (harder == Harder::Variety)
      looks.push_back({uint16_t(rng.below(kVariedMeshes)), uint16_t(rng.below(kVariedMaterials))});
    if (harder == Harder::Driven)
      motions.push_back({{centred(8), 0, centred(8)}, {centred(4), centred(4), centred(4)}});
    if (harder == Harder::Crowd) {
      if (i % 100 >= 10) objects[i].home.x *= .1f, objects[i].home.z *= .1f;
      scales.push_back(.02f * std::pow(1000.f, rng.unit()));
    }
  }
};

// Where an object is after a frame, worked out from the start.
inline Vec3 referencePosition(const HarderScene& s, int i, int frame) {
  if (s.harder == Harder::Flight) return s.flown(i, frame).p;
  if (s.coasts(i)) return s.start(i).p + s.motions[i].velocity * (frame * kFrameSeconds);
  if (!s.chases(i)) return s.pose(i, s.moves(i) ? frame : 0).p;
  Vec3 p = s.start(i).p;
  for (int f = 1; f <= frame; ++f) p = p * .9f + s.pose(i, f).p * .1f;
  return p;
}

inline long referenceVisible(const HarderScene& s, int frame) {
  auto planes = frustum(s.camera(frame), s.farPlane);
  long visible = 0;
  for (int i = 0; i < s.count; ++i) {
    Vec3 p = referencePosition(s, i, frame);
    visible += std::all_of(planes.begin(), planes.end(),
                           [&](const Plane& f) { return dot(f.n, p) + f.d >= -kRadius * s.scale(i); });
  }
  return visible;
}

}  // namespace bench
