#include "debugger/inspector/asset_chooser.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "assets/asset_sources.h"
#include "assets/find_asset.h"
#include "core/files.h"
#include "debugger/asset_files.h"
#include "debugger/widgets.h"
#include "levels/asset_words.h"
#include "levels/notation.h"
#include "world/world_state.h"

namespace tercet::detail {
namespace {

constexpr std::size_t kMostAssetsListed = 300;

std::string fileTitle(const std::filesystem::path& file, const World& world) {
  const std::string name = nameUnder(world.assetRoot(), file);
  return name.starts_with("../") ? toUtf8(file.filename()) : name;
}

std::string meshTitle(const BaseMesh& mesh, const World& world) {
  const ModelSource& source = AssetSources::of(mesh.model());
  switch (source.origin) {
    case MeshOrigin::File: return fileTitle(source.file, world);
    case MeshOrigin::Placeholder: return "missing: " + mesh.model().name();
    case MeshOrigin::Arrays: return fmt::format("{} triangles, from code", mesh.triangleCount());
    default: return ui::shapeTitle(mesh);
  }
}

std::string materialTitle(const Material& material) {
  if (!material.name.empty()) return material.name;
  const JsonValue color = toJson(material.color);
  if (color.isText()) return color.text;
  return fmt::format("colour {:.2g}, {:.2g}, {:.2g}", material.color.r, material.color.g, material.color.b);
}

std::string effectTitle(const Effect& effect, World& world) {
  const std::filesystem::path file = AssetSources::of(world.effects(), effect).file;
  return file.empty() ? effect.name() : fileTitle(file, world);
}

bool isFileOf(AssetKind kind, const std::filesystem::path& file) {
  if (kind == AssetKind::Mesh) return isModelFile(file);
  if (kind == AssetKind::Effect) return hasExtension(file, {".fx", ".hlsl"});
  return isImageFile(file);
}

}  // namespace

std::string assetTitle(const Value& asset, World& world) {
  if (asset.kind() == ValueKind::Mesh && asset.as<MeshPtr>()) return meshTitle(*asset.as<MeshPtr>(), world);
  if (asset.kind() == ValueKind::Material && asset.as<MaterialPtr>()) return materialTitle(*asset.as<MaterialPtr>());
  if (asset.kind() == ValueKind::Effect && asset.as<EffectPtr>()) return effectTitle(*asset.as<EffectPtr>(), world);
  return "";
}

std::string imageTitle(const ImagePtr& image, World& world) {
  if (!image) return "";
  const std::filesystem::path file = AssetSources::fileOf(world.materials(), image);
  return file.empty() ? fmt::format("{} x {} pixels", image->width, image->height) : fileTitle(file, world);
}

void AssetChooser::offerBuiltIn(AssetKind kind) {
  offers_.push_back({"", "none", AssetText()});
  const auto offer = [this](std::string_view word) {
    offers_.push_back({"Built in", std::string(word), AssetText::named(word)});
  };
  if (kind == AssetKind::Mesh) std::ranges::for_each(kBuiltInMeshWords, offer);
  if (kind == AssetKind::Effect) std::ranges::for_each(kBuiltInEffectWords, offer);
  if (kind == AssetKind::Material) offers_.push_back({"Built in", "a new material", AssetText{"{}"}});
}

void AssetChooser::offerInUse(World& world, AssetKind kind) {
  const SceneGraph& graph = WorldState::of(world).graph;
  const char* property = kind == AssetKind::Mesh ? "mesh" : kind == AssetKind::Material ? "material" : "effect";
  std::set<const void*> met{nullptr};
  std::uint32_t last = kNone;
  for (std::uint32_t slot = 0; slot < graph.slotCount() && met.size() <= kMostAssetsListed; ++slot) {
    if (!graph.alive(slot) || std::exchange(last, graph.entry(slot).renderer) == graph.entry(slot).renderer) continue;
    const MeshRenderer& look = graph.renderers[last];
    const void* assets[] = {look.mesh.get(), look.material.get(), look.effect.get()};
    if (!met.insert(assets[static_cast<std::size_t>(kind)]).second) continue;
    Spatial& user = *graph.object(slot);
    const Result<Value> asset = getProperty(user, property);
    if (!asset) continue;
    offers_.push_back({"In use", fmt::format("{}  ({})", assetTitle(asset.value(), world), ui::titleOf(user)),
                       ValueOf{idOf(&user), property}});
  }
}

void AssetChooser::offerFiles(World& world, AssetKind kind) {
  std::set<std::string> names =
      filesUnder(world.assetRoot(), [kind](const std::filesystem::path& file) { return isFileOf(kind, file); });
  if (kind == AssetKind::Effect) {
    for (const EffectPtr& effect : world.effects().loaded()) {
      const std::filesystem::path file = AssetSources::of(world.effects(), *effect).file;
      if (!file.empty()) names.insert(nameUnder(world.assetRoot(), file));
    }
  }
  for (const std::string& name : names) {
    if (isUtf8(name)) offers_.push_back({"Files", name, AssetText::named(name)});
  }
}

std::optional<EditValue> AssetChooser::draw(World& world, AssetKind kind, std::string_view shown) {
  if (!ui::beginTextCombo("##asset", shown.empty() ? "none" : shown, shown.empty() ? ui::kDim : ui::kText)) {
    ui::tooltip(shown);
    return std::nullopt;
  }
  if (ImGui::IsWindowAppearing()) {
    filter_.clear();
    offers_.clear();
    offerBuiltIn(kind);
    if (kind != AssetKind::Image) offerInUse(world, kind);
    if (kind != AssetKind::Material) offerFiles(world, kind);
    ImGui::SetKeyboardFocusHere();
  }
  ImGui::SetNextItemWidth(ui::px(200));
  ui::textField("##find asset", filter_, "Search");
  std::optional<EditValue> chosen;
  std::string_view group;
  std::size_t listed = 0;
  for (const Offer& offer : offers_) {
    if (!ui::mentions(offer.title, filter_)) continue;
    if (++listed > 2 * kMostAssetsListed) break;
    if (std::exchange(group, offer.group) != offer.group) ui::text(group, ui::kDim);
    ImGui::PushID(&offer);
    if (ui::selectable(offer.title, offer.title == shown)) chosen = offer.value;
    ImGui::PopID();
  }
  if (listed > 2 * kMostAssetsListed) ui::text("Search to see others.", ui::kDim);
  ImGui::EndCombo();
  return chosen;
}

}  // namespace tercet::detail
