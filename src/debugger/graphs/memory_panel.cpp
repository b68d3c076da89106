#include <fmt/core.h>

#include "debugger/graphs/graph_panels.h"
#include "debugger/graphs/plots.h"
#include "debugger/graphs/world_memory.h"

namespace tercet::detail {
namespace {

class MemoryPanel final : public Panel {
 public:
  explicit MemoryPanel(std::shared_ptr<ReportSession> session)
      : Panel("Memory", Dock::Bottom), session_(std::move(session)) {}

  void draw(DebugContext& context) override {
    session_->wantMemory();
    if (!session_->memory) return ui::placeholder("Waiting for a frame");
    if (std::exchange(measured_, session_->memoryVersion) != session_->memoryVersion) measure(context);

    const float gap = ui::px(12), width = std::max((ImGui::GetContentRegionAvail().x - 3 * gap) / 4, ui::px(60));
    constexpr const char* kOwners[] = {"Simulation", "Renderer", "Device"};
    for (std::size_t owner = 0; owner < std::size(kOwners); ++owner) {
      if (ImGui::BeginChild(kOwners[owner], {width, 0}))
        drawOwner(kOwners[owner], static_cast<MemoryPart::Owner>(owner), ui::kSeries[owner]);
      ImGui::EndChild();
      ImGui::SameLine(0, gap);
    }
    if (ImGui::BeginChild("##traffic")) {
      const float height = (ImGui::GetContentRegionAvail().y - ImGui::GetStyle().ItemSpacing.y) / 2;
      drawTraffic("Each packet", TimedRun::Kind::Tick, ui::kSeries[0], height);
      drawTraffic("Each frame's upload", TimedRun::Kind::Frame, ui::kSeries[2], height);
    }
    ImGui::EndChild();
  }

 private:
  void measure(DebugContext& context) {
    parts_ = measureWorld(context.world);
    parts_.insert(parts_.end(), session_->memory->begin(), session_->memory->end());
    std::ranges::stable_sort(parts_, std::greater(), &MemoryPart::bytes);
  }

  void drawOwner(const char* name, MemoryPart::Owner owner, ImU32 color) const {
    double total = 0;
    for (const MemoryPart& part : parts_) total += part.owner == owner ? static_cast<double>(part.bytes) : 0;
    ui::text(name, color);
    ImGui::SameLine();
    ui::textAtRight(ui::bytesText(total));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ui::px(4), ui::px(2)});
    for (const MemoryPart& part : parts_) {
      if (part.owner != owner || part.bytes == 0) continue;
      const auto bytes = static_cast<double>(part.bytes);
      const Vec2 corner = ui::fromIm(ImGui::GetCursorScreenPos());
      const Vec2 bar(ImGui::GetContentRegionAvail().x * static_cast<float>(bytes / total), ImGui::GetTextLineHeight());
      ImGui::GetWindowDrawList()->AddRectFilled(ui::toIm(corner), ui::toIm(corner + bar), ui::withAlpha(color, 70),
                                                ui::px(2));
      ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ui::px(4));
      ui::text(part.name);
      ImGui::SameLine();
      ui::textAtRight(ui::bytesText(bytes), ui::kDim);
    }
    ImGui::PopStyleVar();
  }

  void drawTraffic(const char* name, TimedRun::Kind kind, ImU32 color, float height) const {
    const auto& runs = session_->timings.track(kind).runs;
    const std::size_t count = std::min(runs.size(), ui::kPlottedSamples), first = runs.size() - count;
    const auto value = [&](std::size_t sample, std::size_t) { return static_cast<float>(runs[first + sample].bytes); };
    ui::text(name, ui::kDim);
    ImGui::SameLine();
    ui::textAtRight(ui::bytesText(count > 0 ? value(count - 1, 0) : 0));
    const Vec2 size(ImGui::GetContentRegionAvail().x, height - ImGui::GetTextLineHeightWithSpacing());
    const int hovered = ui::plot(name, {count, std::span(&color, 1), value, ui::bytesText}, size);
    if (hovered < 0) return;
    const TimedRun& run = runs[first + static_cast<std::size_t>(hovered)];
    const bool tick = kind == TimedRun::Kind::Tick;
    ui::tooltip(fmt::format("{} {}: {} bytes, {} {}", tick ? "Tick" : "Frame", run.number, ui::withCommas(run.bytes),
                            ui::withCommas(run.objects), tick ? "records" : "objects"));
  }

  std::shared_ptr<ReportSession> session_;
  std::uint64_t measured_ = 0;
  MemoryReport parts_;  // the largest first
};

}  // namespace

std::unique_ptr<Panel> makeMemoryPanel(std::shared_ptr<ReportSession> session) {
  return std::make_unique<MemoryPanel>(std::move(session));
}

}  // namespace tercet::detail
