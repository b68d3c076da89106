#include "debugger/shell/shell.h"

#include <algorithm>

#include "core/function_ref.h"
#include "debugger/scene/tree_panel.h"
#include "debugger/shell/help.h"
#include "debugger/shell/notices.h"
#include "debugger/widgets.h"

namespace tercet::detail {
namespace {

// Input that has piled up is worked through in extra frames, which take no time and are never shown.
constexpr int kMostFramesAtOnce = 48;
constexpr float kNoTime = 1e-5f, kLongestFrame = 0.1f;

constexpr ImGuiWindowFlags kFixed = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

// It must be followed by EndChild().
bool beginArea(const char* id, const Area& area, Vec2 padding) {
  ImGui::SetCursorScreenPos(ui::toIm(area.corner));
  ImGui::PushStyleColor(ImGuiCol_ChildBg, ui::kPanel);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ui::toIm(glm::floor(padding)));
  const bool shown =
      ImGui::BeginChild(id, ui::toIm(area.size), false, kFixed | ImGuiWindowFlags_AlwaysUseWindowPadding);
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
  return shown;
}

// One row of widgets that are a little taller than a panel's.
void drawBar(const char* id, const Area& area, FunctionRef<void()> contents) {
  if (area.empty()) return;
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ui::toIm(glm::floor(Vec2(ui::px(8), ui::px(5)))));
  if (beginArea(id, area, {ui::px(8), (area.size.y - ImGui::GetFrameHeight()) / 2})) contents();
  ImGui::EndChild();
  ImGui::PopStyleVar();
}

}  // namespace

Shell::Shell(const DebuggerHost& host, InputRouter& router) : host_(host), router_(router), saving_(host.levelFile) {
  const UiContext::Turn turn(ui_);
  panels_ = makePanels(host);
  panels_.insert(panels_.begin(), std::make_unique<TreePanel>(scene_.createMenu()));
}

Shell::~Shell() {
  const UiContext::Turn turn(ui_);
  panels_.clear();
}

const UiFrame& Shell::frame(World& world, Editor& editor, float seconds) {
  const UiContext::Turn turn(ui_);
  if (!context_) enterWorld(world, editor);
  seconds = std::clamp(seconds, kNoTime, kLongestFrame);
  status_.age(seconds);
  for (int count = 0; count == 0 || (count < kMostFramesAtOnce && !router_.forDebugger().empty()); ++count) {
    ui_.setScale(layout_.scaleFor(router_.pictureSize(), router_.pixelsPerPoint()));
    ui_.beginFrame(router_.pictureSize(), count == 0 ? seconds : kNoTime, router_.forDebugger());
    drawWindow(*context_);
    ui_.endFrame();
  }
  frame_.vertices.clear();
  frame_.indices.clear();
  frame_.draws.clear();
  ui_.appendTo(frame_);
  frame_.window.freeMouse = !router_.playing();
  return frame_;
}

void Shell::afterTick() {
  if (!context_) return;
  for (const auto& panel : panels_) panel->afterTick(*context_);
}

bool Shell::progress(const std::string& what, float share, UiFrame& out) {
  const UiContext::Turn turn(ui_);
  if (!frame_.open()) ui_.setScale(layout_.scaleFor(router_.pictureSize(), router_.pixelsPerPoint()));
  bool goesOn = true;
  do {
    ui_.beginFrame(router_.pictureSize(), kNoTime, router_.forDebugger());
    goesOn &= drawProgress(what, share);
    ui_.endFrame();
  } while (!router_.forDebugger().empty());
  out = frame_;
  ui_.appendTo(out);
  out.window.freeMouse = true;
  return goesOn;
}

void Shell::enterWorld(World& world, Editor& editor) {
  context_.emplace(DebugContext{world, editor, host_, selection_, view_, status_});
  for (const ObjectId id : std::exchange(selectedBefore_, {})) selection_.toggle(editor.find(id));
  for (const auto& panel : panels_) panel->begin(*context_);
}

void Shell::leaveWorld() {
  if (!context_) return;
  const UiContext::Turn turn(ui_);
  for (const auto& panel : panels_) panel->end(*context_);
  for (const Ref<Spatial>& object : selection_.all()) selectedBefore_.push_back(idOf(object));
  selection_.clear();
  scene_.leaveWorld();
  ui_.dragged = nullptr;
  context_.reset();
}

void Shell::close() {
  leaveWorld();
  const UiContext::Turn turn(ui_);
  ui_.interrupt();
  router_.forDebugger().clear();
}

void Shell::drawWindow(DebugContext& context) {
  const Vec2 size = router_.pictureSize();
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(ui::toIm(size));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
  ImGui::Begin("debugger", nullptr,
               kFixed | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoBringToFrontOnFocus);
  ImGui::PopStyleVar(2);

  selection_.dropDestroyed();
  readShortcuts(context);
  layout_.arrange(size, {hasPanel(Dock::Right), hasPanel(Dock::Bottom), hasPanel(Dock::Timeline)});
  drawView(context);
  drawBar("tools", layout_.toolBar, [&] { drawToolBar(context); });
  drawDock(context, Dock::Left, layout_.left);
  drawDock(context, Dock::Right, layout_.right);
  drawDock(context, Dock::Bottom, layout_.bottom);
  drawBar("timeline", layout_.timeline, [&] { drawTimeline(context); });
  saving_.draw(context);
  drawHelp(std::exchange(wantsHelp_, false));
  if (ImGui::GetIO().WantTextInput) router_.setPlaying(false);
  ImGui::End();
}

// The game's own camera keeps the picture's shape, so that opening the debugger changes nothing that the game can see.
void Shell::drawView(DebugContext& context) {
  const Vec2 size = router_.pictureSize();
  scene_.steer(context, layout_.view);
  const bool isFree = scene_.camera().isFree();
  const Area shown = isFree ? layout_.view : fitInside(layout_.view, size);
  frame_.scene = {shown.corner / size, shown.size / size};
  frame_.camera = isFree ? std::optional(scene_.camera().eye()) : std::nullopt;
  router_.setGameView(isFree ? std::nullopt : std::optional(frame_.scene), context.world.window().captureMouse);
  layout_.paintGaps(shown);

  const Viewport part = isFree ? frame_.scene : frame_.place(context.world.camera()->viewport());
  ImDrawList& list = *ImGui::GetWindowDrawList();
  view_.set(isFree ? scene_.camera().eye() : gameEye(context.world), isFree, part.position * size, part.size * size,
            &list);
  list.PushClipRect(ui::toIm(shown.corner), ui::toIm(shown.end()));
  for (const auto& panel : panels_) panel->drawAlways(context);
  scene_.draw(context, isFree || !router_.playing());
  list.PopClipRect();
  drawNotices(context, shown, router_.playing());
}

void Shell::drawDock(DebugContext& context, Dock dock, const Area& area) {
  if (area.empty()) return;
  ImGui::PushID(static_cast<int>(dock));
  if (beginArea("dock", area, {ui::px(8), ui::px(6)}) && ImGui::BeginTabBar("tabs", ImGuiTabBarFlags_NoTooltip)) {
    for (const auto& panel : panels_) {
      if (panel->dock() != dock) continue;
      const bool inFront = ImGui::BeginTabItem(panel->title());
      ui::mark(std::string("tab ") + panel->title());
      if (!inFront) continue;
      if (ImGui::BeginChild("panel")) panel->draw(context);
      ImGui::EndChild();
      ImGui::EndTabItem();
    }
    ImGui::EndTabBar();
  }
  ImGui::EndChild();
  ImGui::PopID();
}

void Shell::drawTimeline(DebugContext& context) {
  for (const auto& panel : panels_) {
    if (panel->dock() == Dock::Timeline) panel->draw(context);
  }
}

bool Shell::hasPanel(Dock dock) const {
  return std::any_of(panels_.begin(), panels_.end(), [&](const auto& panel) { return panel->dock() == dock; });
}

}  // namespace tercet::detail
