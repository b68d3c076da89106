// The scenes that every device must draw alike.
#pragma once

#include <tercet/tercet.h>

#include <functional>
#include <ostream>
#include <string>
#include <vector>

#include "d3d11/agreement.h"

namespace tercet::test {

// A scene is drawn without its subject and then with it, and the two must differ: on each device, by `share` of the
// pixels at least. So a device that drew nothing, or all but the subject, cannot pass.
struct Scene {
  std::string name;
  std::function<void(World&)> stage;
  std::function<void(World&)> addSubject;
  double share = 0.03;
  std::function<void(const FrameStats&)> checkCounts{};
  bool withDebugger = false;  // as a part of the subject
};

inline std::ostream& operator<<(std::ostream& stream, const Scene& scene) { return stream << scene.name; }

std::vector<Scene> builtInScenes();
std::vector<Scene> effectScenes();

struct Shots {
  std::string device;
  Image without, with;
  FrameStats stats;
};

// Each picture is the first frame after a change, since later ones can hide a fault in what is sent only once.
Shots shoot(const Scene& scene, Backend backend);

// A grey floor under the sun, seen from above and in front.
void stageFloor(World& world);
void stageShapes(World& world);  // and three shapes on it
Ref<WorldObject> addShape(World& world, const MeshPtr& mesh, Vec3 position, const Material& material = {});
ImagePtr chequers();

}  // namespace tercet::test
