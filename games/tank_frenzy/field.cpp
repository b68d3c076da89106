#include "field.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

using namespace tercet;

namespace frenzy {
namespace {

constexpr float kTileSize = 64;  // of ground.glb
constexpr float kSquareMetresEach = 42;
constexpr float kLaneHalfWidth = 7;

constexpr std::array kTrees{"pine.glb", "pine.glb", "oak.glb", "birch.glb"};
constexpr std::array kClutter{"bush.glb", "bush.glb",  "bush.glb",   "rock.glb",
                              "rock.glb", "crate.glb", "barrel.glb", "hedgehog.glb"};

// From 0 in the open to 1 in a wood.
float woodedness(Vec3 at) {
  const float waves = std::sin(at.x / 47 + 2 * std::sin(at.z / 83)) * std::sin(at.z / 59 + 1) +
                      std::min(std::abs(at.x) / 40, 1.0f) - 0.55f;
  return std::clamp(waves, 0.04f, 0.9f);
}

// A tree stops things only with its trunk, and a bush stops nothing.
Shape shapeOf(World& world, std::string_view file) {
  if (file == "bush.glb") return {};
  if (std::ranges::find(kTrees, file) != kTrees.end()) return Shape::capsule(0.4f, 7).centeredAt({0, 3, 0});
  return Shape::fromMesh(world.meshes().load(file), Shape::Kind::ConvexHull);
}

void layGround(World& world, int tilesEachWay) {
  const Ref<WorldObject> ground = world.spawn("ground");
  const float side = static_cast<float>(2 * tilesEachWay + 1) * kTileSize;
  ground->setCollider({.shape = Shape::box({side, 2, side}).centeredAt({0, -1, 0}), .layers = kGroundLayer});
  for (int z = -tilesEachWay; z <= tilesEachWay; ++z) {
    for (int x = -tilesEachWay; x <= tilesEachWay; ++x) {
      const Ref<Geometry> tile = world.spawn<Geometry>();
      tile->setMesh(world.meshes().load("ground.glb"));
      ground->attach(tile, Vec3(x, 0, z) * kTileSize);
    }
  }
}

}  // namespace

float plantField(World& world, int propCount) {
  const float reach = std::max(std::sqrt(kSquareMetresEach * static_cast<float>(propCount)) / 2, kTileSize);
  layGround(world, static_cast<int>(reach / kTileSize) + 6);

  Random& random = world.random();
  const Ref<Node> props = world.spawn<Node>("props");
  std::map<std::string_view, Shape> shapes;
  for (int i = 0; i < propCount; ++i) {
    Vec3 at = random.between({kLaneHalfWidth, 0, -reach}, {reach, 0, reach});
    if (random.chance(0.5f)) at.x = -at.x;
    const char* file =
        random.chance(woodedness(at)) ? kTrees[random.below(kTrees.size())] : kClutter[random.below(kClutter.size())];
    if (!shapes.contains(file)) shapes[file] = shapeOf(world, file);
    const Ref<WorldObject> prop = world.spawn();
    prop->setMesh(world.meshes().load(file));
    prop->setCollider({.shape = shapes[file], .layers = kPropLayer});
    prop->setTransform({at, axisAngle(kUp, random.between(0, 2 * kPi)), Vec3(random.between(0.8f, 1.3f))});
    props->attach(prop);
  }
  return reach;
}

}  // namespace frenzy
