#include <fmt/core.h>

#include "debugger/graphs/collider_lines.h"
#include "debugger/graphs/graph_panels.h"
#include "debugger/graphs/plots.h"
#include "frame/reports/line_colors.h"
#include "world/world_state.h"

namespace tercet::detail {
namespace {

constexpr int kFewestBoxes = 10, kMostBoxes = 20000;

std::string shownText(bool on, std::size_t count, bool more) {
  return on ? fmt::format("{}{}", more ? "nearest " : "", ui::withCommas(count)) : "";
}

void legendEntry(std::uint32_t color, std::string_view name) {
  ImGui::SameLine(0, ui::px(10));
  ImGui::BeginGroup();
  ui::swatch(ui::rgb(color));
  ui::text(name, ui::kDim);
  ImGui::EndGroup();
}

CullingEye gameCullingEye(World& world) {
  const Ref<Camera> camera = world.camera();
  const Mat4 projection = camera->projectionMatrix();
  return {camera->worldPosition(), camera->worldRotation(), camera->lens(), projection[1][1] / projection[0][0],
          camera->visibleLayers()};
}

CullingEye shownEye(DebugContext& context) {
  if (!context.view.isFree()) return gameCullingEye(context.world);
  const FreeCamera& eye = context.view.eye();
  return {eye.position, eye.rotation, eye.lens, context.view.size().x / context.view.size().y};
}

class CullingPanel final : public Panel {
 public:
  explicit CullingPanel(std::shared_ptr<ReportSession> session)
      : Panel("Culling", Dock::Bottom), session_(std::move(session)) {}

  void drawAlways(DebugContext& context) override {
    ReportRequest& request = session_->request;
    if (mode_ == Mode::View) request.eye.reset();
    if (mode_ == Mode::Game)
      request.eye = context.view.isFree() ? std::optional(gameCullingEye(context.world)) : std::nullopt;
    request.lines = nullptr;
    if (!showsColliders_) return;
    request.lines = std::make_shared<const std::vector<LineVertex>>(
        colliders_.make(WorldState::of(context.world).colliders.lastSeen(), context.view.eye().position,
                        context.view.frustum(), request.mostBoxes));
  }

  void end(DebugContext&) override {
    colliders_ = {};
    session_->request.lines = nullptr;
  }

  void draw(DebugContext& context) override {
    if (!ImGui::BeginTable("##culling", 2, ImGuiTableFlags_BordersInnerV)) return;
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch, 3);
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch, 2);
    ImGui::TableNextColumn();
    drawOverlays();
    ImGui::TableNextColumn();
    drawFrustum(context);
    ImGui::EndTable();
  }

 private:
  enum class Mode { View, Frozen, Game };

  static void drawSwitch(const char* name, bool& on, std::string_view count) {
    const float left = ImGui::GetCursorPosX();
    ImGui::Checkbox(name, &on);
    ui::mark(name);
    ImGui::SameLine();
    ImGui::SetCursorPosX(left + ui::px(94));
    ui::text(count);
    ImGui::SameLine();
    ImGui::SetCursorPosX(left + ui::px(174));
    ImGui::Dummy({0, 0});
  }

  void drawOverlays() {
    ReportRequest& request = session_->request;
    const BoxCounts& boxes = session_->boxes;
    ImGui::AlignTextToFramePadding();
    ui::text("Draw in the view", ui::kDim);
    drawSwitch("Bounds", request.bounds, shownText(request.bounds, boxes.bounds, boxes.moreBounds));
    legendEntry(kMeshBoundsColor, "mesh");
    legendEntry(kGroupBoundsColor, "group");
    legendEntry(kLightBoundsColor, "light");
    legendEntry(kCulledColor, "culled");
    drawSwitch("Cells", request.cells, shownText(request.cells, boxes.cells, boxes.moreCells));
    legendEntry(kCellColor,
                request.cells && boxes.usersPartition ? "the game's own partition shows none" : "of the partition");
    drawSwitch("Colliders", showsColliders_, shownText(showsColliders_, colliders_.shown(), colliders_.more()));
    legendEntry(kSolidColor, "solid");
    legendEntry(kTriggerColor, "trigger");

    int most = static_cast<int>(request.mostBoxes);
    ImGui::SetNextItemWidth(ui::px(174));
    ImGui::SliderInt("##most", &most, kFewestBoxes, kMostBoxes, "%d", ImGuiSliderFlags_Logarithmic);
    ImGui::SameLine(0, ui::px(10));
    ui::text("of each at most", ui::kDim);
    request.mostBoxes = static_cast<std::uint32_t>(std::clamp(most, kFewestBoxes, kMostBoxes));
  }

  void drawFrustum(DebugContext& context) {
    ImGui::AlignTextToFramePadding();
    ui::text("Cull with", ui::kDim);
    choice(context, Mode::View, "The view's own frustum", "As the game does");
    choice(context, Mode::Frozen, "A frozen frustum",
           "Keeps the frustum where it is now. Fly out to see what it culls.");
    choice(context, Mode::Game, "The game's camera", "Follows the game's camera while you fly");

    const auto& frames = session_->timings.track(TimedRun::Kind::Frame).runs;
    if (frames.empty()) return;
    const std::string culled = session_->request.bounds && session_->request.eye
                                   ? fmt::format("; {} bounds culled", ui::withCommas(session_->boxes.culled))
                                   : "";
    ImGui::AlignTextToFramePadding();
    ui::text(fmt::format("{} objects drawn{}", ui::withCommas(frames.back().objects), culled));
  }

  void choice(DebugContext& context, Mode mode, const char* name, const char* help) {
    if (ImGui::RadioButton(name, mode_ == mode)) {
      mode_ = mode;
      if (mode == Mode::Frozen) session_->request.eye = shownEye(context);
      if (mode != Mode::View) context.view.requestFreeCamera();
    }
    ui::mark(name);
    ui::tooltip(help);
  }

  std::shared_ptr<ReportSession> session_;
  Mode mode_ = Mode::View;
  bool showsColliders_ = false;
  ColliderLines colliders_;
};

}  // namespace

std::unique_ptr<Panel> makeCullingPanel(std::shared_ptr<ReportSession> session) {
  return std::make_unique<CullingPanel>(std::move(session));
}

}  // namespace tercet::detail
