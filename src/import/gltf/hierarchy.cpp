#include "import/gltf/hierarchy.h"

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>

#include "import/finite.h"

namespace tercet::detail {
namespace {

std::vector<int> parentsOf(const tinygltf::Model& model) {
  std::vector<int> parents(model.nodes.size(), -1);
  for (int node = 0; node < std::ssize(parents); ++node) {
    for (const int child : item(model.nodes, node).children) {
      int& parent = item(parents, child);
      if (parent == node) refuse("nodes[{}] lists nodes[{}] as its child twice", node, child);
      if (parent >= 0) refuse("nodes[{}] has two parents, nodes[{}] and nodes[{}]", child, parent, node);
      parent = node;
    }
  }
  return parents;
}

std::vector<int> parentless(const std::vector<int>& parents) {
  std::vector<int> roots;
  for (int node = 0; node < std::ssize(parents); ++node) {
    if (item(parents, node) < 0) roots.push_back(node);
  }
  return roots;
}

std::vector<int> depthFirst(const tinygltf::Model& model, const std::vector<int>& roots) {
  std::vector<int> order, waiting(roots.rbegin(), roots.rend());
  while (!waiting.empty()) {
    order.push_back(waiting.back());
    waiting.pop_back();
    const std::vector<int>& children = item(model.nodes, order.back()).children;
    waiting.insert(waiting.end(), children.rbegin(), children.rend());
  }
  return order;
}

// With one parent each, a node that no root reaches is in a cycle or hangs from one.
void refuseCycles(const std::vector<int>& parents, const std::vector<int>& reached) {
  if (reached.size() == parents.size()) return;
  std::vector<bool> seen(parents.size());
  for (const int node : reached) seen[static_cast<std::size_t>(node)] = true;
  int node = static_cast<int>(std::find(seen.begin(), seen.end(), false) - seen.begin());
  for (std::size_t step = 0; step < parents.size(); ++step) node = item(parents, node);
  refuse("nodes[{}] is its own ancestor: the nodes form a cycle", node);
}

const std::vector<int>& sceneRoots(const tinygltf::Model& model, const std::vector<int>& parents) {
  const int scene = std::max(model.defaultScene, 0);
  std::vector<int> listings(parents.size());
  for (const int root : item(model.scenes, scene).nodes) {
    if (item(parents, root) >= 0) {
      refuse("nodes[{}] has two parents, scenes[{}] and nodes[{}]", root, scene, item(parents, root));
    }
    if (++item(listings, root) > 1) refuse("scenes[{}] lists nodes[{}] twice", scene, root);
  }
  return item(model.scenes, scene).nodes;
}

bool nearlyEqual(const Mat4& a, const Mat4& b) {
  for (int i = 0; i < 4; ++i) {
    if (glm::length(a[i] - b[i]) > 1e-3f * glm::length(a[i])) return false;
  }
  return true;
}

Transform transformOf(const tinygltf::Node& node, int index, Warnings& warnings) {
  Transform transform;
  if (!node.matrix.empty()) {
    const Mat4 matrix(glm::make_mat4(node.matrix.data()));
    transform = Transform::fromMatrix(matrix);
    if (!nearlyEqual(matrix, transform.matrix())) {
      warnings.add(fmt::format("nodes[{}].matrix has shear or perspective, which glTF forbids; it is dropped", index));
    }
  }
  if (!node.translation.empty()) transform.position = Vec3(glm::make_vec3(node.translation.data()));
  if (!node.scale.empty()) transform.scale = Vec3(glm::make_vec3(node.scale.data()));
  if (!node.rotation.empty()) {
    const glm::dquat rotation(node.rotation[3], node.rotation[0], node.rotation[1], node.rotation[2]);
    if (glm::length(rotation) == 0) refuse("nodes[{}].rotation is all zeros; no rotation is [0, 0, 0, 1]", index);
    transform.rotation = Quat(glm::normalize(rotation));
  }
  return transform;
}

}  // namespace

GltfHierarchy readHierarchy(const tinygltf::Model& model, Warnings& warnings) {
  GltfHierarchy hierarchy;
  hierarchy.parents = parentsOf(model);
  const std::vector<int> all = depthFirst(model, parentless(hierarchy.parents));
  refuseCycles(hierarchy.parents, all);
  hierarchy.shown = model.scenes.empty() ? all : depthFirst(model, sceneRoots(model, hierarchy.parents));

  hierarchy.locals.resize(all.size());
  hierarchy.worlds.resize(all.size());
  for (const int node : all) {
    item(hierarchy.locals, node) = transformOf(item(model.nodes, node), node, warnings);
    Mat4 world = item(hierarchy.locals, node).matrix();
    if (const int parent = item(hierarchy.parents, node); parent >= 0) world = item(hierarchy.worlds, parent) * world;
    if (!allFinite(world[0]) || !allFinite(world[1]) || !allFinite(world[2]) || !allFinite(world[3])) {
      refuse("nodes[{}] has a transform so large that it becomes infinite", node);
    }
    item(hierarchy.worlds, node) = world;
  }
  return hierarchy;
}

}  // namespace tercet::detail
