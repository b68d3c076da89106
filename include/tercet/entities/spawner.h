#pragma once

#include <tercet/levels/prefab.h>
#include <tercet/reflect/class.h>
#include <tercet/scene/node.h>

namespace tercet {

// Makes copies of its `prefab` where it stands, turned as it is. They are children of the root, and outlive it.
class Spawner : public Node, public PrefabHolder {
 public:
  Output<Ref<Spatial>> onSpawned;
  Output<> onRefused;    // a limit has stopped it
  Output<> onExhausted;  // it has made the last that it may
  Output<> onAllGone;    // the last of its copies has been destroyed

  int maxAlive = 0, maxTotal = 0;  // 0 is no limit
  int total = 0;                   // made so far
  bool enabled = true;

  // Empty if it is disabled, is at a limit, or has no prefab.
  Ref<Spatial> spawn();

  int alive() const;
  void destroyAll();

  void update(float seconds) override;

  static void reflect(Class<Spawner>& c);

 private:
  bool hasRoom();
};

}  // namespace tercet
