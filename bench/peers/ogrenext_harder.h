// The harder workloads on Ogre-Next.
#pragma once

#include "drivers.h"
#include "ogrenext.h"

class HarderOgreNext : public OgreNext {
 public:
  HarderOgreNext(const HarderScene& s, const Options& o) : OgreNext(s, o, s.scaled()), scene(s) {}

  void build() {
    for (int c = 0; c < scene.materialCount(); ++c) datablocks.push_back(createMaterial(c, scene.tint(c)));
    for (int m = 0; m < scene.meshCount(); ++m) shapes.push_back(createShape(m, upload(scene.mesh(m)), datablocks[0]));
    nodes.resize(scene.count);
    std::vector<int> order = layout();
    for (int i : order) createNode(i);
    for (int i : order) createItem(i);
    for (int i : order) drivers.add(scene, i);
  }

  void render(const Pose& view) {
    drivers.update(*this);
    OgreNext::render(view);
  }

 private:
  // The order of nodes and Items in memory. Objects that are updated in one loop lie together.
  std::vector<int> layout() const {
    bool byPlace = variant == "grouped" || variant == "morton";
    std::vector<int> order = byPlace ? spatialOrder(scene) : creationOrder(scene);
    auto group = [&](int i) {
      bool byMesh = byPlace ? variant == "grouped" : !scene.moves(i);
      return std::tuple(!scene.moves(i), scene.chases(i), byMesh ? scene.look(i).mesh : 0);
    };
    std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return group(a) < group(b); });
    return order;
  }

  void createNode(int i) {
    nodes[i] = manager->getRootSceneNode(mobility(i))->createChildSceneNode(mobility(i));
    nodes[i]->setScale(Ogre::Vector3(scene.scale(i)));
    move(i, scene.start(i));
  }

  void createItem(int i) {
    auto [mesh, material] = scene.look(i);
    Ogre::Item* item = manager->createItem(shapes[mesh], mobility(i));
    item->getMesh()->removeListener(item);
    item->setDatablock(datablocks[material]);
    if (queuePerMesh) item->setRenderQueueGroup(kQueue + mesh % kMeshes);
    nodes[i]->attachObject(item);
  }

  const HarderScene& scene;
  std::vector<Ogre::HlmsDatablock*> datablocks;
  std::vector<Ogre::MeshPtr> shapes;
  Drivers<HarderOgreNext> drivers;
};
