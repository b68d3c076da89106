#include "debugger/timeline_panel.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "debugger/widgets.h"
#include "replay/time_control.h"

namespace tercet::detail {
namespace {

constexpr std::array kTimelineSpeeds{0.02, 0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 16.0};

std::string speedText(double speed) { return fmt::format("{:g}\u00d7", speed); }

// Such as "2:05.25".
std::string clockText(std::uint64_t tick, double tickRate) {
  const auto hundredths = static_cast<std::uint64_t>(static_cast<double>(tick) * 100 / tickRate);
  return fmt::format("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100);
}

class TimelinePanel final : public Panel {
 public:
  explicit TimelinePanel(TimeControl& time) : Panel("Time", Dock::Timeline), time_(time) {}

  void drawAlways(DebugContext& context) override {
    const TimeState now = time_.state();
    if (ui::shortcut(Key::Space)) togglePause(now);
    if (ui::shortcut(Key::Period)) time_.step();
    if (ui::shortcut(Key::Comma) && now.tick > 0) time_.seek(now.tick - 1);
    if (ui::shortcut(Key::LeftBracket)) slowDown(now);
    if (ui::shortcut(Key::RightBracket)) speedUp(now);

    const std::uint64_t diverged = now.divergence ? now.divergence->tick : 0;
    if (std::exchange(divergenceShown_, diverged) != diverged && now.divergence)
      context.status.complain(now.divergence->message);
  }

  void draw(DebugContext& /*context*/) override {
    const TimeState now = time_.state();
    drawTransport(now);
    ImGui::SameLine();
    drawSpeed(now);
    ImGui::SameLine();
    const float numbersStart = ImGui::GetWindowContentRegionMax().x - ui::px(kRightPartPoints);
    drawTrack(now, std::max(numbersStart - ImGui::GetCursorPosX() - ui::px(10), ui::px(40)));
    ImGui::SameLine(0, ui::px(10));
    drawPlace(now);
    drawSource(now);
  }

 private:
  static constexpr float kRightPartPoints = 290, kSourcePoints = 125;

  void togglePause(const TimeState& now) { now.paused ? time_.resume() : time_.pause(); }

  void slowDown(const TimeState& now) {
    const auto notSlower = std::ranges::lower_bound(kTimelineSpeeds, now.speed);
    if (notSlower != kTimelineSpeeds.begin()) time_.setSpeed(notSlower[-1]);
  }

  void speedUp(const TimeState& now) {
    const auto faster = std::ranges::upper_bound(kTimelineSpeeds, now.speed);
    if (faster != kTimelineSpeeds.end()) time_.setSpeed(*faster);
  }

  void drawTransport(const TimeState& now) {
    const bool goesBack = now.canRewind && now.tick > 0;
    const float gap = ui::px(2);
    if (ui::iconButton(ui::icon::kToStart, "Rewind to the start", false, goesBack)) time_.seek(0);
    ImGui::SameLine(0, gap);
    if (ui::iconButton(ui::icon::kStepBack, "Back one tick (,)", false, goesBack)) time_.seek(now.tick - 1);
    ImGui::SameLine(0, gap);
    if (ui::iconButton(now.paused ? ui::icon::kPlay : ui::icon::kPause, "Pause or play (Space)", now.paused))
      togglePause(now);
    ImGui::SameLine(0, gap);
    if (ui::iconButton(ui::icon::kStep, "One tick on (.)")) time_.step();
    ImGui::SameLine(0, gap);
    if (ui::iconButton(ui::icon::kToEnd, "Go to the latest tick", false, now.canRewind && now.tick < now.end))
      time_.seek(now.end);
  }

  void drawSpeed(const TimeState& now) {
    ImGui::SetNextItemWidth(ui::px(72));
    if (!ImGui::BeginCombo("##speed", speedText(now.speed).c_str(), ImGuiComboFlags_HeightLargest)) {
      ui::mark("speed");
      return ui::tooltip("Speed ([ and ])");
    }
    for (const double speed : kTimelineSpeeds) {
      if (ui::selectable(speedText(speed), speed == now.speed)) time_.setSpeed(speed);
    }
    ImGui::EndCombo();
  }

  // A rewind replays the whole game, so it waits until the button is let go.
  void drawTrack(const TimeState& now, float width) {
    ImGui::InvisibleButton("##track", {width, ImGui::GetFrameHeight()});
    ui::mark("timeline");
    const float inset = ui::px(7);
    left_ = ImGui::GetItemRectMin().x + inset;
    length_ = width - 2 * inset;
    const double share = std::clamp((ImGui::GetIO().MousePos.x - left_) / length_, 0.0f, 1.0f);
    const auto pointedAt = static_cast<std::uint64_t>(std::round(share * static_cast<double>(now.end)));

    const bool dragged = now.canRewind && ImGui::IsItemActive();
    if (dragged) time_.pause();
    if (now.canRewind && ImGui::IsItemDeactivated()) time_.seek(pointedAt);
    const std::string place = fmt::format("{}, tick {}", clockText(pointedAt, now.tickRate), pointedAt);
    if (dragged) {
      ImGui::SetTooltip("%s", place.c_str());
    } else {
      ui::tooltip(now.canRewind ? place : "A lockstep script cannot be rewound");
    }
    paintTrack(now, dragged ? pointedAt : now.tick);
  }

  void paintTrack(const TimeState& now, std::uint64_t handle) const {
    ImDrawList& paint = *ImGui::GetWindowDrawList();
    const float middle = (ImGui::GetItemRectMin().y + ImGui::GetItemRectMax().y) / 2, half = ui::px(2.5f);
    const auto xOf = [&](std::uint64_t tick) {
      return left_ + (now.end == 0 ? 0 : length_ * static_cast<float>(tick) / static_cast<float>(now.end));
    };
    const ImU32 past = now.canRewind ? ui::kAccent : ui::kFaint;
    paint.AddRectFilled({left_, middle - half}, {left_ + length_, middle + half}, ui::kRaised, half);
    paint.AddRectFilled({left_, middle - half}, {xOf(now.tick), middle + half}, past, half);
    if (now.divergence) {
      const float x = xOf(now.divergence->tick);
      paint.AddRectFilled({x - ui::px(1), middle - 3 * half}, {x + ui::px(1), middle + 3 * half}, ui::kError);
    }
    if (now.canRewind) paint.AddCircleFilled({xOf(handle), middle}, ui::px(6), ui::kText);
  }

  static void drawPlace(const TimeState& now) {
    ImGui::AlignTextToFramePadding();
    ui::text(clockText(now.tick, now.tickRate), now.divergence ? ui::kError : ui::kText);
    if (now.divergence) ui::tooltip(now.divergence->message);
    ImGui::SameLine();
    ui::text(now.tick < now.end ? fmt::format("{} / {}", now.tick, now.end) : fmt::format("tick {}", now.tick),
             ui::kDim);
  }

  // Where the game's input comes from.
  void drawSource(const TimeState& now) {
    ImGui::SameLine();
    ImGui::SetCursorPosX(
        std::max(ImGui::GetCursorPosX(), ImGui::GetWindowContentRegionMax().x - ui::px(kSourcePoints)));
    if (now.tick < now.end || now.fromFile) {
      if (ui::button(fmt::format("{}  Play from here", ui::icon::kGamepad))) {
        time_.takeOver();
        time_.resume();
      }
      ui::mark("play from here");
      ui::tooltip(
          "The game is following its history. This forgets the rest of it and gives you the controls, as any "
          "edit does.");
    } else if (now.recording) {
      ui::text(fmt::format("{}  Recording", ui::icon::kRecord), ui::kError);
    } else {
      ui::text(now.paused ? "Paused" : "Live", now.paused ? ui::kWarning : ui::kGood);
    }
  }

  TimeControl& time_;
  float left_ = 0, length_ = 1;  // of the track, in pixels
  std::uint64_t divergenceShown_ = 0;
};

}  // namespace

std::unique_ptr<Panel> makeTimelinePanel(TimeControl& time) { return std::make_unique<TimelinePanel>(time); }

}  // namespace tercet::detail
