#pragma once

#include <tercet/core/bounds.h>
#include <tercet/scene/spatial.h>

#include <vector>

namespace tercet {

// A Spatial with children, which move with it.
class Node : public Spatial {
 public:
  // Attaching an object to itself or to anything below it stops the program.
  // An object attached to one that has been destroyed in this tick is destroyed with it.
  void attach(Ref<Spatial> child, Keep keep = Keep::LocalPose);
  void attach(Ref<Spatial> child, Vec3 position);

  // A copy, in the order of attaching, so a loop over it may change the tree.
  std::vector<Ref<Spatial>> children() const;

  // An object below this one that is a T, by name ("barrel") or by path ("turret/barrel"), in any letter case.
  // A path may begin at any depth, unless it starts with '/'. Empty if there is none.
  template <class T = Node>
  Ref<T> find(std::string_view path) const {
    return static_cast<T*>(findIf(path, detail::isA<T>));
  }

  // A box in the world around the meshes of this object and all below it.
  Aabb worldBounds() const;

 private:
  Spatial* findIf(std::string_view path, bool (*accept)(const Spatial*)) const;
};

}  // namespace tercet
