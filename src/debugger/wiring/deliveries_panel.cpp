#include <fmt/core.h>

#include <algorithm>

#include "debugger/widgets.h"
#include "debugger/wiring/wiring_panels.h"
#include "edits/editor.h"
#include "reflect/delivery_log.h"
#include "world/world_state.h"

namespace tercet::detail {
namespace {

std::string originOf(const LoggedDelivery& entry) {
  if (entry.byHand) return "by hand";
  return fmt::format("{} {}", entry.source.title.empty() ? "code" : entry.source.title, entry.output);
}

std::string destinationOf(const LoggedDelivery& entry) {
  if (entry.toLambda) return "a function";
  return fmt::format("{} {}{}", entry.receiver.title, entry.input.empty() ? "(a function)" : entry.input,
                     entry.arrived ? "" : " (no receiver)");
}

// What lies between a step and the one before it.
std::string tieText(const LoggedDelivery& step) {
  if (step.stepsLeftOut > 0) return fmt::format("{} more steps", step.stepsLeftOut);
  if (step.byHand) return "You fired it.";
  if (!step.firedTick) return "It was waiting when the log began.";
  const std::string source = step.source.title.empty() ? "The game's code" : step.source.title;
  const bool setOff = !step.activator.title.empty() && step.activator.object != step.source.object;
  if (!step.cause) {
    return fmt::format("{} {} in tick {}{}{}.", source, step.output.empty() ? "sent it" : "fired", *step.firedTick,
                       setOff ? ", set off by " : "", setOff ? step.activator.title : "");
  }
  if (step.tie == LoggedDelivery::Tie::Direct)
    return step.tick == *step.firedTick ? "" : fmt::format("after a delay of {} ticks", step.tick - *step.firedTick);
  const std::uint64_t ticks = *step.firedTick - step.cause->tick;
  if (step.tie == LoggedDelivery::Tie::Later) return fmt::format("{} ticks later, {} fired by itself", ticks, source);
  return fmt::format("{} ticks later, {} set off {}", ticks, step.activator.title, source);
}

class DeliveriesPanel final : public Panel {
 public:
  explicit DeliveriesPanel(SharedDeliveryLog log) : Panel("Deliveries", Dock::Bottom), log_(std::move(log)) {}

  void begin(DebugContext& context) override {
    WorldState& state = WorldState::of(context.world);
    *log_ = std::make_unique<DeliveryLog>(state.events, state.tick);
    log().setRecording(records_);
    for (const auto& [id, name] : std::exchange(keptBreakpoints_, {})) {
      const Ref<Spatial> object = context.editor.find(id);
      if (const OutputView* output = object ? classOf(*object).output(name) : nullptr)
        log().setBreakpoint({object, output}, true);
    }
  }

  // Breakpoints outlast a rewind, since that is how one sees the same firing again.
  void end(DebugContext&) override {
    for (const Breakpoint& point : log().breakpoints())
      keptBreakpoints_.emplace_back(idOf(point.object), point.output->name);
    shown_.clear();
    chosen_ = nullptr;
    log_->reset();
  }

  void afterTick(DebugContext& context) override {
    const std::optional<Breakpoint> hit = log().takeHit();
    if (!hit) return;
    context.pause();
    const std::string title = hit->object ? ui::titleOf(*hit->object) : "an object that has gone";
    context.status.say(fmt::format("Paused: {} fired {} in tick {}", title, hit->output->name, context.world.tick()));
    for (const LoggedPtr& entry : log().entries()) {
      if (entry->firedTick == context.world.tick() && entry->source.object == hit->object &&
          entry->output == hit->output->name)
        chosen_ = entry;
    }
  }

  void draw(DebugContext& context) override {
    ImGui::BeginChild("log", {ImGui::GetContentRegionAvail().x * 0.55f, 0});
    drawToolbar();
    filter(context.selection.primary());
    drawTable();
    ImGui::EndChild();
    ImGui::SameLine(0, ui::px(14));
    ImGui::BeginChild("why");
    drawChain(context);
    ImGui::EndChild();
  }

 private:
  DeliveryLog& log() const { return **log_; }

  void drawToolbar() {
    if (ui::iconButton(ui::icon::kRecord, "Log deliveries", records_)) log().setRecording(records_ = !records_);
    ImGui::SameLine(0, ui::px(2));
    if (ui::iconButton(ui::icon::kDelete, "Clear the log")) log().clear();
    ImGui::SameLine(0, ui::px(2));
    if (ui::iconButton(ui::icon::kTarget, "Only those of the selected object", onlySelected_))
      onlySelected_ = !onlySelected_;
    ImGui::SameLine(0, ui::px(2));
    const std::vector<Breakpoint> points = log().breakpoints();
    if (ui::iconButton(ui::icon::kPause, "Breakpoints", !points.empty())) ImGui::OpenPopup("breakpoints");
    drawBreakpoints(points);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-FLT_MIN);
    ui::textField("##filter deliveries", filter_, "Filter by object, output or input");
  }

  void drawBreakpoints(const std::vector<Breakpoint>& points) const {
    if (!ImGui::BeginPopup("breakpoints")) return;
    if (points.empty()) ui::text("Set one beside an output, in the Wiring tab.", ui::kDim);
    for (const Breakpoint& point : points) {
      ImGui::PushID(static_cast<int>(&point - points.data()));
      if (ui::iconButton(ui::icon::kRemove, "Remove the breakpoint")) log().setBreakpoint(point, false);
      ImGui::PopID();
      ImGui::SameLine();
      ui::text(fmt::format("{} {}", ui::titleOf(*point.object), point.output->name));
    }
    ImGui::EndPopup();
  }

  bool passes(const LoggedDelivery& entry, const Ref<Spatial>& selected) const {
    if (onlySelected_ && (!selected || (entry.source.object != selected && entry.receiver.object != selected)))
      return false;
    for (std::string_view rest = filter_; !rest.empty();) {
      const std::string_view word = rest.substr(0, rest.find(' '));
      rest.remove_prefix(std::min(rest.size(), word.size() + 1));
      const auto hasIt = [word](const std::string* text) { return ui::mentions(*text, word); };
      if (std::ranges::none_of(
              std::array{&entry.source.title, &entry.output, &entry.receiver.title, &entry.input, &entry.value}, hasIt))
        return false;
    }
    return true;
  }

  void filter(const Ref<Spatial>& selected) {
    shown_.clear();
    for (const LoggedPtr& entry : log().entries()) {
      if (passes(*entry, selected)) shown_.push_back(&entry);
    }
  }

  void drawTable() {
    if (shown_.empty())
      return ui::placeholder(log().entries().empty() ? "Nothing has been delivered yet." : "None match.");
    if (!ImGui::BeginTable("deliveries", 4,
                           ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg | ImGuiTableFlags_Resizable))
      return;
    ImGui::TableSetupScrollFreeze(0, 1);
    ImGui::TableSetupColumn("Tick", ImGuiTableColumnFlags_WidthFixed, ui::px(44));
    ImGui::TableSetupColumn("From", ImGuiTableColumnFlags_WidthStretch, 3);
    ImGui::TableSetupColumn("To", ImGuiTableColumnFlags_WidthStretch, 3);
    ImGui::TableSetupColumn("Value", ImGuiTableColumnFlags_WidthStretch, 1);
    ImGui::TableHeadersRow();
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(shown_.size()));
    while (clipper.Step()) {
      for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row)
        drawRow(*shown_[static_cast<std::size_t>(row)]);
    }
    // It follows the newest until it is scrolled up.
    if (ImGui::GetScrollY() >= ImGui::GetScrollMaxY()) ImGui::SetScrollHereY(1);
    ImGui::EndTable();
  }

  void drawRow(const LoggedPtr& entry) {
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    ImGui::PushID(entry.get());
    if (ui::selectable(std::to_string(entry->tick), entry == chosen_, ImGuiSelectableFlags_SpanAllColumns))
      chosen_ = entry;
    ImGui::PopID();
    ImGui::TableNextColumn();
    ui::text(originOf(*entry));
    ImGui::TableNextColumn();
    const std::string destination = destinationOf(*entry);
    ui::text(destination, entry->arrived ? ui::kText : ui::kWarning);
    ui::mark("delivery:" + destination);
    ImGui::TableNextColumn();
    ui::text(entry->value, ui::kDim);
  }

  static void drawEnd(DebugContext& context, const LoggedObject& end, std::string_view text) {
    const Ref<Spatial> object = context.editor.follow(end.object);
    const bool leads = object && object->parent();
    ImGui::SameLine();
    ui::text(text, leads ? ui::kAccent : ui::kText);
    if (leads && ImGui::IsItemHovered()) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    if (leads && ImGui::IsItemClicked()) context.selection.select(object);
  }

  void drawChain(DebugContext& context) const {
    if (!chosen_) return ui::placeholder("Click a delivery to see what caused it.");
    ImGui::AlignTextToFramePadding();
    ui::heading(fmt::format("Why {}?", destinationOf(*chosen_)));
    for (const LoggedPtr& step : chainOf(chosen_)) {
      if (const std::string tie = tieText(*step); !tie.empty()) ui::wrappedText(tie, ui::kDim);
      ui::text(fmt::format("{:>4}", step->tick), ui::kFaint);
      drawEnd(context, step->source, originOf(*step));
      ui::mark("cause:" + originOf(*step));
      ImGui::SameLine();
      ui::text(ui::icon::kArrow, ui::kDim);
      drawEnd(context, step->receiver, destinationOf(*step));
    }
  }

  SharedDeliveryLog log_;
  bool records_ = true, onlySelected_ = false;
  std::string filter_;
  std::vector<const LoggedPtr*> shown_;  // for this frame
  LoggedPtr chosen_;
  std::vector<std::pair<ObjectId, std::string>> keptBreakpoints_;
};

}  // namespace

std::unique_ptr<Panel> makeDeliveriesPanel(SharedDeliveryLog log) {
  return std::make_unique<DeliveriesPanel>(std::move(log));
}

}  // namespace tercet::detail
