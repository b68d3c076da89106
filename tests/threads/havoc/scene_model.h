// What the scene graph should hold, worked out the plain way and with none of the engine's code.
#pragma once

#include <tercet/core/math.h>

#include <algorithm>
#include <map>
#include <optional>
#include <utility>
#include <vector>

namespace tercet::test {

// It turns only in quarters about +Y, and scales evenly.
struct PlainPose {
  double x = 0, y = 0, z = 0;
  int quarters = 0;
  double scale = 1;

  Vec3 position() const { return {x, y, z}; }
  Quat rotation() const { return axisAngle(kUp, static_cast<float>(quarters) * kPi / 2); }
  Vec3 xAxis() const { return (PlainPose{0, 0, 0, quarters, scale} * PlainPose{1}).position(); }

  PlainPose operator*(PlainPose inner) const {
    for (int i = 0; i < quarters; ++i) inner.x = std::exchange(inner.z, -inner.x);
    return {x + scale * inner.x, y + scale * inner.y, z + scale * inner.z, (quarters + inner.quarters) % 4,
            scale * inner.scale};
  }
  PlainPose inverse() const { return PlainPose{0, 0, 0, (4 - quarters) % 4, 1 / scale} * PlainPose{-x, -y, -z}; }
};

class SceneModel {
 public:
  static constexpr int kRoot = 0;

  struct Object {
    int parent = kRoot;
    std::vector<int> children{};
    PlainPose pose{};
    bool hidden = false, solid = false;
    std::size_t mesh = 0, effect = 0, material = 0;
    std::uint64_t bornIn = 0, updatedIn = 0;  // ticks
  };

  std::map<int, Object> objects{{kRoot, {}}};  // the living

  bool alive(int id) const { return objects.contains(id); }

  void add(int id, std::uint64_t tick) {
    objects[id] = {.bornIn = tick};
    objects.at(kRoot).children.push_back(id);
  }

  // Returns it and all that was below it. With `deadParent`, it dies of being attached to that.
  std::vector<int> remove(int id, std::optional<int> deadParent = {}) {
    std::erase(objects.at(objects.at(id).parent).children, id);
    std::vector<int> removed{id};
    for (std::size_t i = 0; i < removed.size(); ++i) {  // NOLINT(modernize-loop-convert): the list grows
      const Object object = objects.extract(removed[i]).mapped();
      lastParents_[removed[i]] = object.parent;
      removed.insert(removed.end(), object.children.begin(), object.children.end());
    }
    if (deadParent) lastParents_[id] = *deadParent;
    return removed;
  }

  void attach(int id, int parent, bool keepsWorldPose) {
    Object& object = objects.at(id);
    if (object.parent == parent) return;
    if (keepsWorldPose) object.pose = worldPose(parent).inverse() * worldPose(id);
    std::erase(objects.at(object.parent).children, id);
    objects.at(object.parent = parent).children.push_back(id);
  }

  PlainPose worldPose(int id) const {
    return id == kRoot ? PlainPose() : worldPose(objects.at(id).parent) * objects.at(id).pose;
  }
  bool shown(int id) const { return id == kRoot || (!objects.at(id).hidden && shown(objects.at(id).parent)); }

  // What has been destroyed keeps its place in the tree until the end of the tick.
  bool isAtOrBelow(int id, int top) const {
    return id == top || (id != kRoot && isAtOrBelow(alive(id) ? objects.at(id).parent : lastParents_.at(id), top));
  }

 private:
  std::map<int, int> lastParents_;  // of the dead
};

}  // namespace tercet::test
