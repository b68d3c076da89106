// The harder workloads on OpenSceneGraph. Objects that stay near home are in trees fitted to where they stand, one for
// each decade of size. Those that travel are in a grid, and change parent as they cross its cells.
#pragma once

#include <map>
#include <utility>

#include "drivers.h"
#include "osg.h"

class HarderOsg : public Osg {
 public:
  HarderOsg(const HarderScene& s, const Options& o)
      : Osg(s, withDrawThread(o)), scene(s), flat(has(o, "flat")), baked(has(o, "baked")),
        travels(!flat && (s.harder == Harder::Flight || s.harder == Harder::Driven)) {
    if (s.scaled()) root->getOrCreateStateSet()->setMode(GL_NORMALIZE, osg::StateAttribute::ON);
  }

  static bool has(const Options& o, const char* word) { return o.variant.find(word) != std::string::npos; }

  void build() {
    for (int c = 0; c < scene.materialCount(); ++c) paints.push_back(createState(scene.tint(c)));
    for (int m = 0; m < scene.meshCount(); ++m) sources.push_back(scene.mesh(m));
    createShapes();
    nodes.resize(scene.count);
    // In `flight`, `crowd` and `variety` the update visits by index. Otherwise only the cull has an order.
    bool byIndex = scene.harder == Harder::Flight || scene.kind == Kind::Mixed;
    std::vector<int> order = byIndex ? creationOrder(scene) : spatialOrder(scene);
    for (int i : order) {
      if (!baked || scene.moves(i)) createNode(i);
      drivers.add(scene, i);
    }
    for (int i : order)
      if (flat && nodes[i]) root->addChild(nodes[i]);
    if (travels) plantGrid();
    else plantFittedTrees();
  }

  void move(int i, const Pose& p) {
    nodes[i]->setMatrix(scaledMatrix(i, p));
    if (!travels) return;
    if (int cell = grid.leaf(p.p); cell != cellOf[i]) {
      leaves[cell]->addChild(nodes[i]);
      leaves[std::exchange(cellOf[i], cell)]->removeChild(nodes[i]);
    }
  }

  void render(const Pose& camera) {
    drivers.update(*this);
    Osg::render(camera);
  }

 private:
  using Run = std::vector<int>::iterator;

  static Options withDrawThread(Options o) {
    if (has(o, "flat") || has(o, "baked")) o.variant = "threaded";
    return o;
  }

  osg::Matrix scaledMatrix(int i, const Pose& p) const {
    osg::Matrix m = matrix(p);
    if (scene.scaled()) m.preMultScale(osg::Vec3(1, 1, 1) * scene.scale(i));
    return m;
  }

  // Culling is fastest with the state on the Geometry, but `variety` would need a Geometry for each object.
  bool stateOnNode() const { return scene.harder == Harder::Variety; }

  void createShapes() {
    for (const Mesh& mesh : sources) {
      osg::ref_ptr base = emptyGeometry(nullptr);
      append(*base, mesh, {{0, 0, 0}, {0, 0, 0, 1}});
      auto& row = geometries.emplace_back();
      if (stateOnNode()) row.push_back(base);
      else for (auto& paint : paints) {
        row.push_back(new osg::Geometry(*base, osg::CopyOp::SHALLOW_COPY));
        row.back()->setStateSet(paint);
      }
    }
  }

  void createNode(int i) {
    auto [mesh, material] = scene.look(i);
    nodes[i] = new osg::MatrixTransform(scaledMatrix(i, scene.start(i)));
    nodes[i]->addChild(geometries[mesh][stateOnNode() ? 0 : material]);
    if (stateOnNode()) nodes[i]->setStateSet(paints[material]);
  }

  void plantGrid() {
    leaves = grid.grow(root.get(), addGroup);
    for (int i = 0; i < scene.count; ++i) {
      cellOf.push_back(grid.leaf(scene.start(i).p));
      leaves[cellOf[i]]->addChild(nodes[i]);
    }
  }

  void plantFittedTrees() {
    std::map<std::pair<bool, int>, std::vector<int>> kinds;
    for (int i = 0; i < scene.count; ++i)
      if (!flat || !nodes[i])
        kinds[{scene.moves(i), nodes[i] ? int(std::log10(scene.scale(i) / .02f)) : 0}].push_back(i);
    for (auto& kind : kinds) fit(addGroup(root), kind.second.begin(), kind.second.end());
  }

  // Quarters the objects at their medians until few enough are left. A baked leaf has a Geometry for each material.
  void fit(osg::Group* group, Run first, Run last) {
    bool bakes = !nodes[*first];
    if (last - first <= (!bakes ? 32 : stateOnNode() ? 8192 : 2048)) {
      if (bakes) bake(group, first, last);
      else for (Run i = first; i != last; ++i) group->addChild(nodes[*i]);
      return;
    }
    auto halve = [&](Run from, Run to, float Vec3::*axis) {
      Run middle = from + (to - from) / 2;
      std::nth_element(from, middle, to,
                       [&](int a, int b) { return scene.objects[a].home.*axis < scene.objects[b].home.*axis; });
      return middle;
    };
    Run middle = halve(first, last, &Vec3::x);
    Run cuts[] = {first, halve(first, middle, &Vec3::z), middle, halve(middle, last, &Vec3::z), last};
    for (int k = 0; k < 4; ++k) fit(addGroup(group), cuts[k], cuts[k + 1]);
  }

  void bake(osg::Group* group, Run first, Run last) {
    std::vector<osg::Geometry*> batches(paints.size());
    for (Run i = first; i != last; ++i) {
      auto [mesh, material] = scene.look(*i);
      if (!batches[material]) group->addChild(batches[material] = emptyGeometry(paints[material]));
      Mesh sized = sources[mesh];
      for (Vec3& p : sized.positions) p = p * scene.scale(*i);
      append(*batches[material], sized, scene.start(*i));
    }
  }

  const HarderScene& scene;
  bool flat, baked, travels;
  std::vector<Mesh> sources;
  std::vector<osg::ref_ptr<osg::StateSet>> paints;
  std::vector<std::vector<osg::ref_ptr<osg::Geometry>>> geometries;
  std::vector<osg::Group*> leaves;
  std::vector<int> cellOf;
  Drivers<HarderOsg> drivers;
};
