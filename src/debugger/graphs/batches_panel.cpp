#include <fmt/core.h>

#include "debugger/graphs/batch_sharing.h"
#include "debugger/graphs/graph_panels.h"
#include "debugger/graphs/plots.h"
#include "world/world_state.h"

namespace tercet::detail {
namespace {

// Handles and outlines cost a little for each object that is selected.
constexpr std::size_t kMostSelectedAtOnce = 500;

std::string changesText(const BatchRow& row) {
  constexpr std::pair<BatchRow::Change, const char*> kNames[] = {{BatchRow::kShader, "shader"},
                                                                 {BatchRow::kStates, "states"},
                                                                 {BatchRow::kMaterial, "material"},
                                                                 {BatchRow::kBuffers, "buffers"}};
  std::string text;
  std::size_t count = 0;
  for (const auto& [change, name] : kNames) {
    if (row.changes & change) text.append(count++ > 0 ? ", " : "").append(name);
  }
  return count == 0 ? "only the mesh" : count == std::size(kNames) ? "everything" : text;
}

std::string drawsText(std::size_t draws) {
  return fmt::format("{} draw{}", ui::withCommas(draws), draws == 1 ? "" : "s");
}

std::string traitsText(const BatchRow& row) {
  return fmt::format("{}{}{}{}", row.level > 0 ? fmt::format("LOD {} ", row.level) : "",
                     row.pass > 0 ? fmt::format("pass {} ", row.pass + 1) : "", row.mirrored ? "mirrored " : "",
                     row.blended ? "blended" : "");
}

ImU32 shownColor(Color color) {
  const auto channel = [](float linear) { return linear > 0 ? std::pow(linear, 1 / 2.2f) : 0; };
  return ImGui::ColorConvertFloat4ToU32({channel(color.r), channel(color.g), channel(color.b), 1});
}

Ref<Spatial> objectAt(const SceneGraph& graph, std::uint32_t slot) {
  return slot < graph.slotCount() && graph.alive(slot) ? graph.object(slot) : nullptr;
}

const MeshRenderer& rendererOf(const SceneGraph& graph, const BatchRow& row) {
  return graph.renderers[row.look < graph.renderers.size() ? row.look : kNone];
}

// With what a narrow table cuts off.
std::string summaryOf(const SceneGraph& graph, const BatchRow& row) {
  const Ref<Spatial> camera = objectAt(graph, row.camera);
  std::string seenBy = fmt::format("Camera: {}", camera ? ui::titleOf(*camera) : "the free one");
  if (row.kind != BatchRow::Kind::Objects) return seenBy;
  const MeshRenderer& renderer = rendererOf(graph, row);
  return fmt::format("Effect: {}\nMaterial: {}\nMesh: {} {}\nChanged: {}\n{}", effectTitle(renderer, row.part),
                     materialTitle(renderer, row.part), meshTitle(renderer, row.part), traitsText(row),
                     changesText(row), seenBy);
}

class BatchesPanel final : public Panel {
 public:
  explicit BatchesPanel(std::shared_ptr<ReportSession> session)
      : Panel("Batches", Dock::Bottom), session_(std::move(session)) {}

  void draw(DebugContext& context) override {
    session_->wantBatches();
    if (!session_->batches) return ui::placeholder("Waiting for a frame");
    const BatchReport& report = *session_->batches;
    study(report, context.selection);
    const float width = ImGui::GetContentRegionAvail().x, side = std::clamp(width / 4, ui::px(150), ui::px(300));
    drawTable(context, report, std::max(width - side, ui::px(100)));
    ImGui::SameLine();
    if (ImGui::BeginChild("##sharing")) drawSharing(context.selection);
    ImGui::EndChild();
  }

 private:
  // It reads the whole report, so it is done only when that or the selection has changed.
  void study(const BatchReport& report, const Selection& selection) {
    const std::pair versions(session_->batchesVersion, selection.version());
    if (std::exchange(studied_, versions) == versions) return;
    draws_ = triangles_ = 0;
    for (const BatchRow& row : report.rows) {
      draws_ += row.draws;
      triangles_ += row.triangles;
    }
    const std::span<const Ref<Spatial>> all = selection.all();
    chosenRows_.clear();
    for (const Ref<Spatial>& object : all.last(std::min<std::size_t>(all.size(), 2))) {
      if (object) std::ranges::copy(rowsOf(report, *object), std::back_inserter(chosenRows_));
    }
    if (isPair(selection)) obstacles_ = obstaclesToSharing(report, *all[0], *all[1]);
  }

  static bool isPair(const Selection& selection) {
    return selection.all().size() == 2 && selection.all()[0] && selection.all()[1];
  }

  void drawTable(DebugContext& context, const BatchReport& report, float width) const {
    constexpr ImGuiTableFlags kFlags = ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg | ImGuiTableFlags_Resizable |
                                       ImGuiTableFlags_NoBordersInBodyUntilResize | ImGuiTableFlags_PadOuterX;
    if (!ImGui::BeginTable("##batches", 7, kFlags, {width, 0})) return;
    ImGui::TableSetupScrollFreeze(0, 1);
    ImGui::TableSetupColumn("#", ImGuiTableColumnFlags_WidthFixed, ui::px(24));
    ImGui::TableSetupColumn("Effect", ImGuiTableColumnFlags_WidthStretch, 2);
    ImGui::TableSetupColumn("Material", ImGuiTableColumnFlags_WidthStretch, 3);
    ImGui::TableSetupColumn("Mesh", ImGuiTableColumnFlags_WidthStretch, 3);
    ImGui::TableSetupColumn("Instances", ImGuiTableColumnFlags_WidthFixed, ui::px(56));
    ImGui::TableSetupColumn("Triangles", ImGuiTableColumnFlags_WidthFixed, ui::px(56));
    ImGui::TableSetupColumn("Changed", ImGuiTableColumnFlags_WidthStretch, 2);
    ImGui::TableHeadersRow();
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(report.rows.size()));
    while (clipper.Step()) {
      for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index)
        drawRow(context, report, static_cast<std::size_t>(index));
    }
    ImGui::EndTable();
  }

  void drawRow(DebugContext& context, const BatchReport& report, std::size_t index) const {
    const BatchRow& row = report.rows[index];
    const SceneGraph& graph = WorldState::of(context.world).graph;
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    const std::string number = std::to_string(index + 1);
    const bool chosen = std::ranges::find(chosenRows_, index) != chosenRows_.end();
    if (ImGui::Selectable(number.c_str(), chosen, ImGuiSelectableFlags_SpanAllColumns))
      selectObjects(context, report, row);
    ui::mark(fmt::format("batch {}", number));
    if (ImGui::IsItemHovered()) ui::tooltip(summaryOf(graph, row));

    const bool shadows = row.kind == BatchRow::Kind::Shadows;
    if (row.kind == BatchRow::Kind::Objects) {
      drawAssets(graph, row);
    } else {
      ImGui::TableNextColumn();
      ui::text(shadows ? "Shadow" : row.kind == BatchRow::Kind::Sky ? "Sky" : "Debug lines", ui::kDim);
      ImGui::TableNextColumn();
      if (shadows) ui::text(drawsText(row.draws), ui::kDim);
      ImGui::TableNextColumn();
    }
    for (const std::size_t count : {std::size_t{row.instances}, row.triangles}) {
      ImGui::TableNextColumn();
      ui::textAtRight(ui::withCommas(count));
    }
    ImGui::TableNextColumn();
    if (!shadows)
      ui::text(changesText(row), row.changes & BatchRow::kShader ? ui::kWarning : row.changes ? ui::kDim : ui::kGood);
  }

  static void drawAssets(const SceneGraph& graph, const BatchRow& row) {
    const MeshRenderer& renderer = rendererOf(graph, row);
    ImGui::TableNextColumn();
    ui::text(effectTitle(renderer, row.part));
    ImGui::TableNextColumn();
    if (const Material* material = materialOfPart(renderer, row.part)) ui::swatch(shownColor(material->color));
    ui::text(materialTitle(renderer, row.part));
    ImGui::TableNextColumn();
    ui::text(meshTitle(renderer, row.part));
    ImGui::SameLine();
    ui::text(traitsText(row), ui::kAccent);
  }

  static void selectObjects(DebugContext& context, const BatchReport& report, const BatchRow& row) {
    if (row.kind != BatchRow::Kind::Objects) return;
    const SceneGraph& graph = WorldState::of(context.world).graph;
    const std::size_t count = std::min<std::size_t>(row.instances, kMostSelectedAtOnce);
    context.selection.clear();
    for (const std::uint32_t slot : std::span(report.objects).subspan(row.firstObject, count)) {
      // Since that frame, the slot may have passed to another object.
      const Ref<Spatial> object = objectAt(graph, slot);
      if (object && graph.entry(slot).renderer == row.look) context.selection.toggle(object);
    }
    if (count < row.instances)
      context.status.say(
          fmt::format("Selected the first {} of the batch's {} objects", count, ui::withCommas(row.instances)));
  }

  void drawSharing(const Selection& selection) const {
    ui::text(drawsText(draws_));
    ImGui::SameLine();
    ui::textAtRight(fmt::format("{} triangles", ui::withCommas(triangles_)), ui::kDim);
    ImGui::Separator();
    if (!isPair(selection))
      return ui::wrappedText(
          "Click a batch to select its objects. Select two objects to see why they do not share one.", ui::kDim);
    const bool shared = obstacles_.empty();
    ui::wrappedText(fmt::format("{} and {} {}", ui::titleOf(*selection.all()[0]), ui::titleOf(*selection.all()[1]),
                                shared ? "are drawn together." : "are drawn apart."),
                    shared ? ui::kGood : ui::kWarning);
    for (const Obstacle& obstacle : obstacles_) ui::wrappedText(obstacle.text);
  }

  std::shared_ptr<ReportSession> session_;
  std::pair<std::uint64_t, std::uint64_t> studied_{0, 0};
  std::size_t draws_ = 0, triangles_ = 0;
  std::vector<std::size_t> chosenRows_;
  std::vector<Obstacle> obstacles_;
};

}  // namespace

std::unique_ptr<Panel> makeBatchesPanel(std::shared_ptr<ReportSession> session) {
  return std::make_unique<BatchesPanel>(std::move(session));
}

}  // namespace tercet::detail
