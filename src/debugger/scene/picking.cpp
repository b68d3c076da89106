#include "debugger/scene/picking.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "debugger/scene/slots.h"

namespace tercet::detail {
namespace {

constexpr float kLineReach = 5;  // pixels

// In a mesh's space. The direction keeps the length that it has there, so that distances stay the world's.
struct LocalRay {
  Vec3 origin{0}, direction{0};
};

bool entersBox(const LocalRay& ray, const Aabb& box, float before) {
  const Vec3 slack = box.size() * 1e-4f + 1e-5f;
  float enters = 0, leaves = before;
  for (int axis = 0; axis < 3; ++axis) {
    const float low = box.min[axis] - slack[axis] - ray.origin[axis];
    const float high = box.max[axis] + slack[axis] - ray.origin[axis];
    if (ray.direction[axis] == 0) {
      if (low > 0 || high < 0) return false;
      continue;
    }
    enters = std::max(enters, std::min(low / ray.direction[axis], high / ray.direction[axis]));
    leaves = std::min(leaves, std::max(low / ray.direction[axis], high / ray.direction[axis]));
  }
  return enters <= leaves;
}

Vec3 cornerOf(const MeshData& part, std::size_t index) {
  return part.positions[part.indices.empty() ? index : part.indices[index]];
}

class Picker {
 public:
  Picker(World& world, const SceneView& view, const Ray& ray)
      : world_(world), graph_(sceneGraphOf(world)), view_(view), ray_(ray) {
    const float slant = glm::dot(ray.direction, view.eye().rotation * kForward);
    nearest_.distance = (view.eye().lens.farDistance - view.eye().lens.nearDistance) / slant;
  }

  std::optional<Pick> run() {
    const Layers seen = view_.isFree() ? kAllLayers : world_.camera()->visibleLayers();
    std::vector<Branch> pending{{kRootSlot, layersAt(kRootSlot, kDefaultLayer), graph_.transforms.matrix(kRootSlot)}};
    while (!pending.empty()) {
      const Branch branch = pending.back();
      pending.pop_back();
      const Hierarchy& tree = graph_.hierarchy;
      for (std::uint32_t slot = tree.firstChild(branch.slot); slot != kNone; slot = tree.nextSibling(slot)) {
        if (!graph_.alive(slot) || !graph_.object(slot)->visible()) continue;
        const Layers layers = layersAt(slot, branch.layers);
        if ((layers & seen) != 0) tryObject(slot, branch.matrix);
        if (tree.firstChild(slot) != kNone)
          pending.push_back({slot, layers, branch.matrix * graph_.transforms.matrix(slot)});
      }
    }
    return nearest_.object ? std::optional(nearest_) : std::nullopt;
  }

 private:
  struct Branch {
    std::uint32_t slot;
    Layers layers;
    Mat4 matrix;
  };

  Layers layersAt(std::uint32_t slot, Layers inherited) const {
    return graph_.layers[slot] == kParentLayers ? inherited : graph_.layers[slot];
  }

  void tryObject(std::uint32_t slot, const Mat4& parent) {
    const MeshRenderer& renderer = rendererAt(graph_, slot);
    if (!renderer.mesh) return;
    const std::vector<MeshData> posed = posedParts(world_, slot);
    if (posed.empty() && !passesNear(slot, parent, renderer.mesh->radius())) return;

    const Mat4 matrix = parent * graph_.transforms.matrix(slot), inverse = glm::inverse(matrix);
    const LocalRay local{inverse * Vec4(ray_.origin, 1), inverse * Vec4(ray_.direction, 0)};
    const bool inBounds = !posed.empty() || entersBox(local, renderer.mesh->bounds(), nearest_.distance);
    for (const MeshData& part : posed.empty() ? renderer.mesh->parts() : std::span(posed)) {
      const MaterialPtr& material = renderer.material ? renderer.material : part.material;
      const bool twoSided = (material && material->twoSided) ||
                            (renderer.effect && has(renderer.effect->states(), RenderState::TwoSided));
      if (part.topology != Topology::Triangles) {
        tryLines(slot, part, matrix);
      } else if (inBounds) {
        tryTriangles(slot, part, local, inverse, twoSided);
      }
    }
  }

  // A cheap test that spares most objects their matrix.
  bool passesNear(std::uint32_t slot, const Mat4& parent, float radius) const {
    const Vec3 center = parent * Vec4(graph_.transforms.pose(slot).position, 1),
               scale = glm::abs(graph_.transforms.scale(slot));
    const float stretch =
        std::sqrt(glm::dot(parent[0], parent[0]) + glm::dot(parent[1], parent[1]) + glm::dot(parent[2], parent[2]));
    const float along = glm::dot(center - ray_.origin, ray_.direction);
    const float reach = radius * std::max({scale.x, scale.y, scale.z}) * stretch + 0.02f * std::abs(along);
    return glm::distance(center, ray_.at(along)) <= reach && along + reach >= 0 && along - reach <= nearest_.distance;
  }

  // Faces that are culled let the ray through, so one can pick into a room from outside its walls.
  void tryTriangles(std::uint32_t slot, const MeshData& part, const LocalRay& ray, const Mat4& inverse, bool twoSided) {
    constexpr float kOverlap = 1e-5f;  // so that no ray slips between two triangles
    for (std::size_t first = 0; first + 2 < part.indexCount(); first += 3) {
      const Vec3 a = cornerOf(part, first), ab = cornerOf(part, first + 1) - a, ac = cornerOf(part, first + 2) - a;
      const Vec3 normal = glm::cross(ab, ac);
      const float facing = -glm::dot(normal, ray.direction);
      if (facing == 0 || (facing < 0 && !twoSided)) continue;
      const Vec3 offset = ray.origin - a, swept = glm::cross(offset, ray.direction);
      const float u = glm::dot(ac, swept) / facing, v = -glm::dot(ab, swept) / facing;
      const float distance = glm::dot(offset, normal) / facing;
      if (u >= -kOverlap && v >= -kOverlap && u + v <= 1 + kOverlap && distance >= 0 && distance < nearest_.distance)
        nearest_ = {graph_.object(slot), distance, glm::normalize(glm::transpose(Mat3(inverse)) * (normal / facing))};
    }
  }

  void tryLines(std::uint32_t slot, const MeshData& part, const Mat4& matrix) {
    const std::size_t corners = part.topology == Topology::Lines ? 2 : 1;
    const auto offRay = [&](Vec3 vector) { return vector - ray_.direction * glm::dot(vector, ray_.direction); };
    for (std::size_t first = 0; first + corners <= part.indexCount(); first += corners) {
      const Vec3 from = matrix * Vec4(cornerOf(part, first), 1),
                 to = matrix * Vec4(cornerOf(part, first + corners - 1), 1);
      const Vec3 start = offRay(from - ray_.origin), step = offRay(to - from);
      const float length = glm::dot(step, step);
      const Vec3 point =
          glm::mix(from, to, length > 0 ? std::clamp(-glm::dot(start, step) / length, 0.0f, 1.0f) : 0.0f);
      const float distance = glm::dot(point - ray_.origin, ray_.direction);
      const bool touches = glm::length(offRay(point - ray_.origin)) <= kLineReach * view_.metresPerPixel(point);
      if (touches && distance >= 0 && distance < nearest_.distance)
        nearest_ = {graph_.object(slot), distance, -ray_.direction};
    }
  }

  World& world_;
  const SceneGraph& graph_;
  const SceneView& view_;
  Ray ray_;
  Pick nearest_;
};

}  // namespace

std::optional<Pick> pickMesh(World& world, const SceneView& view, const Ray& ray) {
  return Picker(world, view, ray).run();
}

std::vector<MeshData> posedParts(World& world, std::uint32_t slot) {
  Animators& animators = WorldState::of(world).animators;
  const Animators::Animated* animated = animators.entry(slot);
  if (!animated || !animated->rig || animated->rig.get() != Rig::of(rendererAt(sceneGraphOf(world), slot).mesh.get()))
    return {};
  const Rig& rig = *animated->rig;
  const std::vector<NodePose> poses = rig.nodePoses(animators.pose(*animated));
  std::vector<MeshData> parts;
  for (const Rig::Part& part : rig.parts) {
    for (const Rig::Piece& piece : part.pieces) {
      parts.push_back({.topology = piece.data->topology, .material = piece.data->material});
      NodePlacement(rig.model.nodes(), rig.model.skins(), poses, piece.node).append(*piece.data, parts.back());
    }
  }
  return parts;
}

}  // namespace tercet::detail
