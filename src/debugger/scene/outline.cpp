#include "debugger/scene/outline.h"

#include <tercet/assets/animated_mesh.h>

#include <algorithm>
#include <array>

#include "debugger/scene/slots.h"
#include "debugger/widgets.h"

namespace tercet::detail {
namespace {

// A mesh that would go past one of these shows its box, and objects past the last show nothing.
constexpr std::size_t kOutlineEdges = 40000, kOutlineLines = 3000;
constexpr int kOutlineObjects = 100;
constexpr std::size_t kMostContoursKept = 256;

void drawCameraShape(SceneView& view, const Camera& camera) {
  constexpr float kDepth = 1.5f;  // metres
  const Mat4 projection = camera.projectionMatrix(), pose = glm::inverse(camera.viewMatrix());
  const bool flat = camera.lens().orthographic;
  const Vec2 half = Vec2(1 / projection[0][0], 1 / projection[1][1]) * (flat ? 1 : kDepth);
  const auto at = [&](Vec2 side, float depth) { return Vec3(pose * Vec4(side * half, -depth, 1)); };
  for (const Vec2 side : {Vec2(1, 1), Vec2(-1, 1), Vec2(-1, -1), Vec2(1, -1)}) {
    view.line(at(flat ? side : Vec2(0), 0), at(side, kDepth), ui::kSelected);
    view.line(at(side, kDepth), at({-side.y, side.x}, kDepth), ui::kSelected);
  }
}

}  // namespace

// Corners are matched by position, since a mesh splits its vertices along creases and seams.
std::vector<Outline::Edge> Outline::edgesOf(const BaseMesh& mesh) {
  using Ends = std::array<float, 6>;
  std::vector<std::pair<Ends, Vec3>> sides;
  sides.reserve(3 * mesh.triangleCount());
  for (const MeshData& part : mesh.parts()) {
    for (std::size_t first = 0; first < 3 * part.triangleCount(); first += 3) {
      const auto corner = [&](std::size_t i) {
        return part.positions[part.indices.empty() ? first + i % 3 : part.indices[first + i % 3]];
      };
      const Vec3 normal = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
      if (!(glm::dot(normal, normal) > 0)) continue;
      for (std::size_t i = 0; i < 3; ++i) {
        constexpr float kGrid = 16384;  // in a metre; it closes seams that rounding has opened
        const Vec3 a = glm::round(corner(i) * kGrid) / kGrid, b = glm::round(corner(i + 1) * kGrid) / kGrid;
        sides.emplace_back(std::min(Ends{a.x, a.y, a.z, b.x, b.y, b.z}, Ends{b.x, b.y, b.z, a.x, a.y, a.z}), normal);
      }
    }
  }
  std::sort(sides.begin(), sides.end(), [](const auto& a, const auto& b) { return a.first < b.first; });

  std::vector<Edge> edges;
  for (std::size_t at = 0; at < sides.size(); ++at) {
    const auto& [ends, normal] = sides[at];
    const bool shared = at + 1 < sides.size() && sides[at + 1].first == ends;
    edges.push_back(
        {{ends[0], ends[1], ends[2]}, {ends[3], ends[4], ends[5]}, normal, shared ? sides[++at].second : -normal});
  }
  return edges;
}

void Outline::drawMesh(SceneView& view, const MeshPtr& mesh, const Mat4& matrix, ImU32 color, float width) {
  if (!view.frustum().touches(mesh->bounds().transformed(matrix))) return;
  const std::size_t cost = 2 * mesh->triangleCount();
  if (cost == 0 || cost > edgesLeft_ || linesLeft_ == 0 || dynamic_cast<const AnimatedMesh*>(mesh.get()))
    return view.box(mesh->bounds(), matrix, color, width);
  edgesLeft_ -= cost;
  Contours& contours = contours_[mesh.get()];
  if (contours.mesh.expired()) contours = {mesh, edgesOf(*mesh)};

  const FreeCamera& camera = view.eye();
  const Vec4 eye = glm::inverse(matrix) *
                   (camera.lens.orthographic ? Vec4(camera.rotation * -kForward, 0) : Vec4(camera.position, 1));
  for (const Edge& edge : contours.edges) {
    const Vec3 toEye = Vec3(eye) - edge.from * eye.w;
    if ((glm::dot(edge.firstNormal, toEye) > 0) == (glm::dot(edge.secondNormal, toEye) > 0)) continue;
    if (linesLeft_ == 0) return view.box(mesh->bounds(), matrix, color, width);
    --linesLeft_;
    view.line(matrix * Vec4(edge.from, 1), matrix * Vec4(edge.to, 1), color, width);
  }
}

void Outline::draw(DebugContext& context) {
  const SceneGraph& graph = sceneGraphOf(context.world);
  if (contours_.size() > kMostContoursKept) contours_.clear();
  edgesLeft_ = kOutlineEdges;
  linesLeft_ = kOutlineLines;
  int objectsLeft = kOutlineObjects;
  for (const Ref<Spatial>& object : context.selection.all()) {
    if (!object || !object->parent()) continue;
    const Ref<Camera> camera = object.as<Camera>();
    if (camera && (context.view.isFree() || camera != context.world.camera())) drawCameraShape(context.view, *camera);
    const std::uint32_t top = SceneGraph::slotOf(*object);
    for (std::uint32_t slot = top; slot != kNone && objectsLeft-- > 0; slot = graph.hierarchy.next(slot, top)) {
      const MeshPtr& mesh = rendererAt(graph, slot).mesh;
      if (!mesh || !graph.alive(slot)) continue;
      const bool chosen = slot == top;
      drawMesh(context.view, mesh, graph.worldMatrix(slot), ui::withAlpha(ui::kSelected, chosen ? 255 : 150),
               chosen ? 1.75f : 1);
    }
  }
}

}  // namespace tercet::detail
