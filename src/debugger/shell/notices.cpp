#include "debugger/shell/notices.h"

#include <algorithm>

#include "debugger/shell/ui_context.h"
#include "debugger/widgets.h"

namespace tercet::detail {
namespace {

constexpr std::size_t kLongestNotice = 600;  // bytes

// `pivot` is the point of the box, in fractions of it, that lies at `place`. Returns its height.
float paintNotice(std::string_view text, Vec2 place, Vec2 pivot, float widest, ImU32 color, ImU32 edge = 0) {
  if (text.empty()) return 0;
  text = text.substr(0, kLongestNotice);
  ui::needGlyphs(text);
  const char* end = text.data() + text.size();
  const Vec2 padding(ui::px(9), ui::px(4));
  const float wrap = std::max(widest - 2 * padding.x, ui::px(40));
  const Vec2 size = ui::fromIm(ImGui::CalcTextSize(text.data(), end, false, wrap)) + 2.0f * padding;
  const Vec2 corner = glm::floor(place - size * pivot);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(ui::toIm(corner), ui::toIm(corner + size), ui::withAlpha(ui::kShade, edge != 0 ? 240 : 190),
                     ui::px(4));
  list.AddRect(ui::toIm(corner), ui::toIm(corner + size), edge, ui::px(4));
  list.AddText(nullptr, 0, ui::toIm(corner + padding), color, text.data(), end, wrap);
  return size.y;
}

const char* modeOf(const SceneView& view, bool playing) {
  if (playing) return "The game has the controls  \u00b7  F2 takes them back";
  return view.isFree() ? "Free camera  \u00b7  C goes back" : "Game camera  \u00b7  right drag flies  \u00b7  F2 plays";
}

}  // namespace

void drawNotices(DebugContext& context, const Area& view, bool playing) {
  const float margin = ui::px(8), widest = view.size.x - 2 * margin;
  if (playing)
    ImGui::GetWindowDrawList()->AddRect(ui::toIm(view.corner), ui::toIm(view.end()), ui::kGood, 0, 0, ui::px(2));
  Vec2 next = view.corner + margin;
  next.y += margin + paintNotice(modeOf(context.view, playing), next, Vec2(0), widest, playing ? ui::kGood : ui::kDim);
  for (const EffectPtr& effect : context.world.effects().loaded()) {
    if (!effect->error() || next.y > view.corner.y + view.size.y / 2) continue;
    const std::string message = std::string(ui::icon::kWarn) + "  " + effect->error()->message();
    next.y += margin / 2 + paintNotice(message, next, Vec2(0), widest, ui::kText, ui::kError);
    UiContext::current().mark("effect error", next);
  }

  const Status& status = context.status;
  if (status.secondsLeft() <= 0) return;
  paintNotice(status.message(), view.corner + Vec2(view.size.x / 2, view.size.y - margin), {0.5f, 1}, widest, ui::kText,
              status.isError() ? ui::kError : ui::kRaised);
}

bool drawProgress(std::string_view what, float share) {
  ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5f, 1});
  ImGui::SetNextWindowSize({ui::px(340), ui::px(96)});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {ui::px(16), ui::px(14)});
  ImGui::Begin("progress", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
  ui::heading(what);
  ImGui::ProgressBar(share > 0 ? std::min(share, 1.0f) : 0, {-FLT_MIN, ui::px(8)}, "");
  ImGui::Dummy({1, ui::px(4)});
  const bool cancels = ui::button("Cancel") || ImGui::IsKeyPressed(static_cast<int>(Key::Escape), false);
  ImGui::End();
  ImGui::PopStyleVar();
  return !cancels;
}

}  // namespace tercet::detail
