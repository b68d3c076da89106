#include <fmt/core.h>

#include <numeric>

#include "core/files.h"
#include "debugger/graphs/chrome_trace.h"
#include "debugger/graphs/graph_panels.h"
#include "debugger/graphs/plots.h"

namespace tercet::detail {
namespace {

// Of a tick and of a frame, which have equally many.
constexpr std::size_t kStagesInPlot = 9;
static_assert(static_cast<std::size_t>(TimedStage::Apply) == kStagesInPlot && kTimedStages == 2 * kStagesInPlot);

constexpr ImU32 kStageColors[kStagesInPlot] = {ui::kSeries[5], ui::kSeries[3], ui::kSeries[0],
                                               ui::kSeries[6], ui::kSeries[1], ui::kSeries[4],
                                               ui::kSeries[2], ui::kSeries[7], ui::kDim};

// Figures are means over this many of the latest runs.
constexpr std::size_t kRunsInMean = 60;

float meanOf(const TimingHistory::Track& track, std::size_t stage) {
  const std::size_t count = std::min(track.runs.size(), kRunsInMean);
  float sum = 0;
  for (std::size_t age = 1; age <= count; ++age) sum += track.runs[track.runs.size() - age].milliseconds[stage];
  return count > 0 ? sum / static_cast<float>(count) : 0;
}

class TimingPanel final : public Panel {
 public:
  explicit TimingPanel(std::shared_ptr<ReportSession> session)
      : Panel("Timing", Dock::Bottom), session_(std::move(session)) {
    hidden_[static_cast<std::size_t>(TimedStage::Present)] = true;  // it is mostly the wait for the display
  }

  void drawAlways(DebugContext&) override { session_->exchange(ImGui::GetIO().DeltaTime); }
  void end(DebugContext&) override { session_->end(); }

  void draw(DebugContext& context) override {
    const Vec2 room = ui::fromIm(ImGui::GetContentRegionAvail());
    const float gap = ui::px(12), width = std::max((room.x - ImGui::GetFrameHeight()) / 2 - gap, ui::px(60));
    drawSide("Tick", TimedRun::Kind::Tick, 0, {width, room.y});
    ImGui::SameLine(0, gap);
    drawSide("Frame", TimedRun::Kind::Frame, kStagesInPlot, {width, room.y});
    ImGui::SameLine(0, gap);
    ImGui::BeginGroup();
    if (ui::iconButton(ui::icon::kPause, "Hold the plots", session_->holdTimings)) session_->holdTimings ^= true;
    if (ui::iconButton(ui::icon::kExport, "Export a Chrome trace")) exportTrace(context);
    ImGui::EndGroup();
  }

 private:
  void drawSide(const char* name, TimedRun::Kind kind, std::size_t firstStage, Vec2 size) {
    const TimingHistory::Track& track = session_->timings.track(kind);
    if (ImGui::BeginChild(name, ui::toIm(size))) {
      float mean = 0;
      for (std::size_t stage = firstStage; stage < firstStage + kStagesInPlot; ++stage)
        mean += hidden_[stage] ? 0 : meanOf(track, stage);
      ui::text(name, ui::kDim);
      ImGui::SameLine();
      ui::text(ui::millisecondsText(mean));
      ImGui::SameLine();
      ui::textAtRight(remarkOn(kind), ui::kDim);

      const std::size_t columns = size.x > ui::px(580) ? 5 : 3, rows = (kStagesInPlot + columns - 1) / columns;
      const float legend = static_cast<float>(rows) * (ImGui::GetTextLineHeight() + ui::px(2)) + ui::px(6);
      drawPlot(name, track, firstStage, ui::fromIm(ImGui::GetContentRegionAvail()) - Vec2(0, legend));
      drawLegend(track, firstStage, static_cast<int>(columns));
    }
    ImGui::EndChild();
  }

  std::string remarkOn(TimedRun::Kind kind) const {
    if (kind == TimedRun::Kind::Tick) {
      const float own =
          meanOf(session_->timings.track(TimedRun::Kind::Debugger), static_cast<std::size_t>(TimedStage::Debugger));
      return fmt::format("and {} for the debugger", ui::millisecondsText(own));
    }
    const auto& frames = session_->timings.track(kind).runs;
    return fmt::format("{} visible", ui::withCommas(frames.empty() ? 0 : frames.back().objects));
  }

  void drawPlot(const char* name, const TimingHistory::Track& track, std::size_t firstStage, Vec2 size) const {
    const std::size_t count = std::min(track.runs.size(), ui::kPlottedSamples), first = track.runs.size() - count;
    const auto value = [&](std::size_t sample, std::size_t layer) {
      return hidden_[firstStage + layer] ? 0 : track.runs[first + sample].milliseconds[firstStage + layer];
    };
    const int hovered = ui::plot("##plot", {count, kStageColors, value, ui::millisecondsText}, size);
    if (hovered < 0) return;

    const TimingHistory::Run& run = track.runs[first + static_cast<std::size_t>(hovered)];
    const float total = std::accumulate(run.milliseconds.begin(), run.milliseconds.end(), 0.0f);
    ImGui::BeginTooltip();
    ui::text(fmt::format("{} {}: {}", name, run.number, ui::millisecondsText(total)));
    for (std::size_t layer = kStagesInPlot; layer-- > 0;) {
      ui::swatch(kStageColors[layer]);
      ui::text(nameOf(static_cast<TimedStage>(firstStage + layer)), ui::kDim);
      ImGui::SameLine(ui::px(104));
      ui::text(ui::millisecondsText(run.milliseconds[firstStage + layer]));
    }
    ImGui::EndTooltip();
  }

  void drawLegend(const TimingHistory::Track& track, std::size_t firstStage, int columns) {
    ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {ui::px(4), ui::px(1)});
    if (ImGui::BeginTable("##legend", columns, ImGuiTableFlags_SizingStretchSame)) {
      for (std::size_t layer = 0; layer < kStagesInPlot; ++layer) {
        bool& hidden = hidden_[firstStage + layer];
        ImGui::TableNextColumn();
        ImGui::BeginGroup();
        ui::swatch(kStageColors[layer], !hidden);
        ui::text(nameOf(static_cast<TimedStage>(firstStage + layer)), hidden ? ui::kFaint : ui::kDim);
        ImGui::SameLine(0, ui::px(2));
        const float mean = meanOf(track, firstStage + layer);
        ui::textAtRight(fmt::format("{:.{}f}", mean,
                                    mean < 10    ? 2
                                    : mean < 100 ? 1
                                                 : 0),
                        hidden ? ui::kFaint : ui::kText);
        ImGui::EndGroup();
        if (ImGui::IsItemClicked()) hidden = !hidden;
        ui::tooltip(hidden ? "Click to plot it" : "Click to leave it out");
      }
      ImGui::EndTable();
    }
    ImGui::PopStyleVar();
  }

  void exportTrace(DebugContext& context) const {
    std::error_code unknown;  // the folder is then empty, which still means the current one
    const auto file =
        saveChromeTrace(session_->timings, context.world.window().title, std::filesystem::current_path(unknown));
    if (context.status.check(file)) context.status.say(fmt::format("Saved {}", toUtf8(file.value())));
  }

  std::shared_ptr<ReportSession> session_;
  std::array<bool, kTimedStages> hidden_{};
};

}  // namespace

std::unique_ptr<Panel> makeTimingPanel(std::shared_ptr<ReportSession> session) {
  return std::make_unique<TimingPanel>(std::move(session));
}

}  // namespace tercet::detail
