#include "debugger/graphs/batch_sharing.h"

#include <fmt/core.h>
#include <tercet/assets/mesh_model.h>

#include <algorithm>

#include "assets/asset_sources.h"
#include "debugger/widgets.h"
#include "scene/scene_graph.h"

namespace tercet::detail {
namespace {

using Obstacles = std::vector<Obstacle>;

// One of the two objects.
struct Contender {
  const Spatial& object;
  std::string title;
  MeshRenderer renderer;
  std::vector<std::size_t> rows;
};

Contender contenderOf(const BatchReport& report, const Spatial& object) {
  const auto* geometry = dynamic_cast<const Geometry*>(&object);
  return {object, ui::titleOf(object), geometry ? geometry->renderer() : MeshRenderer{}, rowsOf(report, object)};
}

std::string withoutFolders(const std::string& name) { return name.substr(name.find_last_of("/\\") + 1); }

std::string originTitle(const BaseMesh& mesh) {
  if (AssetSources::of(mesh.model()).origin == MeshOrigin::Arrays)
    return fmt::format("{} of {} vertices", mesh.model().name(), mesh.vertexCount());
  const std::string shape = ui::shapeTitle(mesh);
  return shape.empty() ? withoutFolders(mesh.model().name()) : shape;
}

std::string whyUnseen(const Contender& unseen) {
  if (!unseen.renderer.mesh) return fmt::format("{} has no mesh.", unseen.title);
  if (!unseen.object.visible()) return fmt::format("{} is hidden.", unseen.title);
  for (Ref<Node> above = unseen.object.parent(); above; above = above->parent()) {
    if (!above->visible()) return fmt::format("{} is below {}, which is hidden.", unseen.title, ui::titleOf(*above));
  }
  return fmt::format("{} was culled: it is outside the view, or on a layer that the camera leaves out.", unseen.title);
}

std::string contrast(const char* kinds, const std::string& first, const std::string& second) {
  if (first != second) return fmt::format("Their {} differ: {} and {}.", kinds, first, second);
  return fmt::format("They have two separate {}, both shown as {}. Give both the same one.", kinds, first);
}

void compareAssets(const MeshRenderer& a, const MeshRenderer& b, Obstacles& found) {
  if (a.mesh != b.mesh)
    found.push_back({Obstacle::Kind::Mesh, contrast("meshes", meshTitle(a, kNone), meshTitle(b, kNone))});
  if (a.material != b.material)
    found.push_back({Obstacle::Kind::Material, contrast("materials", materialTitle(a, 0), materialTitle(b, 0))});
  if (a.effect != b.effect)
    found.push_back({Obstacle::Kind::Effect, contrast("effects", effectTitle(a, 0), effectTitle(b, 0))});
}

void compareDraws(const BatchReport& report, const Contender& a, const Contender& b, Obstacles& found) {
  const BatchRow &ofA = report.rows[a.rows[0]], &ofB = report.rows[b.rows[0]];
  if (a.renderer.mesh == b.renderer.mesh && ofA.level != ofB.level) {
    found.push_back({Obstacle::Kind::Level,
                     fmt::format("They are drawn at different levels of detail: {} and {}.", ofA.level, ofB.level)});
  }
  if (ofA.mirrored != ofB.mirrored) {
    found.push_back(
        {Obstacle::Kind::Mirrored, fmt::format("{} is mirrored by a negative scale, so its faces wind the other way.",
                                               ofA.mirrored ? a.title : b.title)});
  }
  if (!found.empty()) return;
  if (report.rows[a.rows.back()].blended && ofA.look == ofB.look) {
    found.push_back({Obstacle::Kind::BlendedOrder,
                     "They are blended, so they go from back to front, and another draw comes between them."});
  } else {
    found.push_back({Obstacle::Kind::Changed, "One of them has changed since this frame was drawn."});
  }
}

}  // namespace

const Material* materialOfPart(const MeshRenderer& renderer, std::size_t part) {
  if (renderer.material || !renderer.mesh || part >= renderer.mesh->parts().size()) return renderer.material.get();
  return renderer.mesh->parts()[part].material.get();
}

std::string meshTitle(const MeshRenderer& renderer, std::size_t part) {
  if (!renderer.mesh) return "none";
  const MeshModel& model = renderer.mesh->model();
  std::string title = originTitle(*renderer.mesh);
  for (int index = 0; model.meshCount() > 1 && index < model.meshCount(); ++index) {
    if (model.mesh(index) == renderer.mesh) title += fmt::format(", mesh {}", index);
  }
  const std::size_t parts = renderer.mesh->parts().size();
  return parts > 1 && part < parts ? fmt::format("{}, part {}", title, part) : title;
}

std::string materialTitle(const MeshRenderer& renderer, std::size_t part) {
  const Material* material = materialOfPart(renderer, part);
  if (!material) return "plain white";
  if (!material->name.empty()) return material->name;
  const Color color = material->color;
  return fmt::format("({:.2g}, {:.2g}, {:.2g})", color.r, color.g, color.b);
}

std::string effectTitle(const MeshRenderer& renderer, std::size_t part) {
  const Material* material = materialOfPart(renderer, part);
  if (const EffectPtr effect = renderer.effect || !material ? renderer.effect : material->effect)
    return withoutFolders(effect->name());
  return material && material->unlit ? "default unlit" : "default lit";
}

std::vector<std::size_t> rowsOf(const BatchReport& report, const Spatial& object) {
  std::vector<std::size_t> rows;
  const std::uint32_t slot = SceneGraph::slotOf(object);
  for (std::size_t i = 0; i < report.rows.size(); ++i) {
    const BatchRow& row = report.rows[i];
    if (row.kind != BatchRow::Kind::Objects || row.camera != report.mainCamera) continue;
    const auto slots = std::span(report.objects).subspan(row.firstObject, row.instances);
    if (std::ranges::find(slots, slot) != slots.end()) rows.push_back(i);
  }
  return rows;
}

std::vector<Obstacle> obstaclesToSharing(const BatchReport& report, const Spatial& first, const Spatial& second) {
  const Contender a = contenderOf(report, first), b = contenderOf(report, second);
  Obstacles found;
  if (!a.rows.empty() && a.rows == b.rows) return found;
  for (const Contender* contender : {&a, &b}) {
    if (contender->rows.empty()) found.push_back({Obstacle::Kind::NotVisible, whyUnseen(*contender)});
  }
  if (a.renderer.mesh && b.renderer.mesh) compareAssets(a.renderer, b.renderer, found);
  if (!a.rows.empty() && !b.rows.empty()) compareDraws(report, a, b, found);
  return found;
}

}  // namespace tercet::detail
