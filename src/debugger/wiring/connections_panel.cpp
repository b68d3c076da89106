#include <fmt/core.h>

#include <algorithm>

#include "debugger/inspector/widget_edits.h"
#include "debugger/widgets.h"
#include "debugger/wiring/strands.h"
#include "debugger/wiring/wire_form.h"
#include "debugger/wiring/wiring_panels.h"
#include "world/world_state.h"

namespace tercet::detail {
namespace {

// A world with more connections is searched less often, so that a frame's share stays the same.
constexpr std::size_t kLinksSearchedInAFrame = 2000;

std::string timingText(const Link& link) {
  std::string text = link.parameter.kind() == ValueKind::None ? "" : " " + link.parameter.text();
  if (link.delay > 0) text += fmt::format("  after {:g} s", link.delay);
  if (link.times != kEveryTime) text += link.times == 1 ? "  once" : fmt::format("  {} times", link.times);
  return text;
}

class ConnectionsPanel final : public Panel {
 public:
  explicit ConnectionsPanel(SharedDeliveryLog log) : Panel("Wiring", Dock::Right), log_(std::move(log)) {}

  void end(DebugContext&) override {
    strands_ = {};
    object_ = nullptr;
    framesUntilSearch_ = 0;
    closeForm();
  }

  void drawAlways(DebugContext& context) override {
    const Ref<Spatial> selected = context.selection.primary();
    if (std::exchange(object_, selected) != selected) {
      closeForm();
      framesUntilSearch_ = 0;
    }
    if (!object_ && !showsAll_) return;
    if (framesUntilSearch_-- == 0) search(context.world);
    drawStrands(context, strands_, log(), showsAll_);
  }

  void draw(DebugContext& context) override {
    edits_.beginFrame();
    ImGui::Checkbox("Draw every connection", &showsAll_);
    ui::mark("Draw every connection");
    if (!object_) return ui::placeholder("Select an object.");
    if (ui::section("Outputs")) drawOutputs(context);
    if (ui::section("Connected to it")) drawIncoming(context);
    if (strands_.cutShort)
      ui::wrappedText(fmt::format("Only the first {} each way are shown.", kMostStrands), ui::kDim);
    if (command_) submit(context);
  }

 private:
  DeliveryLog& log() const { return **log_; }

  void search(World& world) {
    strands_.find(world, object_);
    framesUntilSearch_ = WorldState::of(world).events.links().size() / kLinksSearchedInAFrame;
  }

  void closeForm() {
    opened_.reset();
    addingTo_ = nullptr;
  }

  // A change makes a new connection in the place of the old, and the form stays open on that.
  void submit(DebugContext& context) {
    const Command command = *std::exchange(command_, std::nullopt);
    if (!edits_.submit(context, command)) return;
    closeForm();
    if (const auto* change = std::get_if<edit::ChangeConnection>(&command))
      opened_ = context.world.connections(object_)[change->index].id;
    search(context.world);
  }

  std::uint32_t indexOf(const Strand& strand) const {
    const std::vector<Connection> all = object_->world().connections(object_);
    return static_cast<std::uint32_t>(std::ranges::find(all, strand.id, &Connection::id) - all.begin());
  }

  void drawOutputs(DebugContext& context) {
    const std::span<const OutputView> outputs = classOf(*object_).outputs();
    if (outputs.empty()) ui::text("Its class has none.", ui::kDim);
    // A class's own come before its bases'.
    for (const ClassView* owner = &classOf(*object_); owner; owner = owner->base()) {
      for (const OutputView& output : outputs) {
        if (output.owner == owner) drawOutput(context, output);
      }
    }
    const auto undeclared = [](const Strand& strand) { return strand.holds() && !strand.link->output; };
    if (std::ranges::none_of(strands_.out, undeclared)) return;
    ui::text("From outputs that reflect() does not declare", ui::kDim);
    drawConnectionsOf(context, nullptr);
  }

  void drawOutput(DebugContext& context, const OutputView& output) {
    ImGui::PushID(&output);
    const Breakpoint point{object_, &output};
    const bool breaks = log().hasBreakpoint(point);
    if (ui::iconButton(ui::icon::kPause, "Pause when it fires", breaks)) log().setBreakpoint(point, !breaks);
    ui::mark("break:" + output.name);
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    ui::heading(output.name);
    ui::tooltip(output.help);
    ImGui::SameLine(ImGui::GetContentRegionMax().x - ImGui::GetFrameHeight());
    if (ui::iconButton(ui::icon::kAdd, "Add a connection", addingTo_ == &output)) {
      const bool opens = addingTo_ != &output;
      closeForm();
      if (opens) addingTo_ = &output;
      form_.start(output);
    }
    ui::mark("connect:" + output.name);
    ImGui::PopID();
    drawConnectionsOf(context, &output);
    if (addingTo_ == &output) drawNewConnection(context);
  }

  void drawConnectionsOf(DebugContext& context, const OutputView* output) {
    for (const Strand& strand : strands_.out) {
      if (strand.holds() && strand.link->output == output) drawConnection(context, strand);
    }
  }

  void drawArrow(const DebugContext& context, const Strand& strand, ImU32 color) const {
    const bool firing = glowOf(strand, log(), context.world) > 0;
    ImGui::AlignTextToFramePadding();
    ui::text(firing ? ui::icon::kBolt : ui::icon::kArrow, firing ? ui::kWarning : color);
  }

  void drawConnection(DebugContext& context, const Strand& strand) {
    const Link& link = *strand.link;
    const bool byName = link.output && !link.inputName.empty(), open = opened_ == strand.id;
    const float side = ImGui::GetFrameHeight();
    ImGui::PushID(&link);
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ui::px(6));
    drawArrow(context, strand, ui::kAccent);
    ImGui::SameLine(side + ui::px(16));
    const std::string text = destinationText(link) + timingText(link);
    if (!byName) {
      ui::text(text, ui::kDim);
      ui::tooltip("The game's code made it, and only that can change it.");
    } else {
      if (ui::selectable(text, open, ImGuiSelectableFlags_AllowItemOverlap)) toggleForm(context, strand);
      ImGui::SameLine(ImGui::GetContentRegionMax().x - side);
      if (ui::iconButton(ui::icon::kRemove, "Remove the connection"))
        command_ = edit::Disconnect{idOf(object_), indexOf(strand)};
    }
    ImGui::PopID();
    if (open && drawForm(context)) command_ = edit::ChangeConnection{idOf(object_), indexOf(strand), form_.wire};
  }

  void toggleForm(DebugContext& context, const Strand& strand) {
    const bool opens = opened_ != strand.id;
    closeForm();
    if (!opens) return;
    if (form_.load(context.world.connections(object_)[indexOf(strand)], context.world)) {
      opened_ = strand.id;
    } else {
      context.status.complain("its parameter is an asset that was made in code, so it can only be removed");
    }
  }

  // True if it has been changed, and is fit to connect.
  bool drawForm(DebugContext& context) {
    ImGui::Indent(ui::px(14));
    const bool changed = form_.draw(context, object_);
    const std::string fault = form_.fault(context, object_);
    if (!fault.empty()) ui::wrappedText(fault, ui::kWarning);
    ImGui::Unindent(ui::px(14));
    return changed && fault.empty();
  }

  void drawNewConnection(DebugContext& context) {
    drawForm(context);
    ImGui::Indent(ui::px(14));
    ImGui::BeginDisabled(!form_.fault(context, object_).empty());
    if (ui::button("Connect")) command_ = edit::Connect{idOf(object_), form_.wire};
    ImGui::EndDisabled();
    ImGui::SameLine();
    if (ui::button("Cancel")) closeForm();
    ImGui::Unindent(ui::px(14));
  }

  void drawIncoming(DebugContext& context) const {
    if (strands_.in.empty()) ui::text("Nothing.", ui::kDim);
    for (const Strand& strand : strands_.in) {
      if (!strand.holds()) continue;
      const Link& link = *strand.link;
      ImGui::AlignTextToFramePadding();
      if (ui::objectLink(link.source)) context.selection.select(link.source);
      ui::tooltip("Select it, to change the connection.");
      ImGui::SameLine();
      ui::text(link.output ? link.output->name : "");
      ImGui::SameLine();
      drawArrow(context, strand, ui::kGood);
      ImGui::SameLine();
      ui::text((link.inputName.empty() ? "a function" : link.inputName) + timingText(link));
    }
  }

  SharedDeliveryLog log_;
  bool showsAll_ = false;
  Ref<Spatial> object_;
  Strands strands_;
  std::size_t framesUntilSearch_ = 0;

  WireForm form_;  // for one of these two
  std::optional<ConnectionId> opened_;
  const OutputView* addingTo_ = nullptr;
  std::optional<Command> command_;  // made once the list has been drawn
  WidgetEdits edits_;
};

}  // namespace

std::unique_ptr<Panel> makeConnectionsPanel(SharedDeliveryLog log) {
  return std::make_unique<ConnectionsPanel>(std::move(log));
}

void addWiringPanels(Panels& panels) {
  const auto log = std::make_shared<std::unique_ptr<DeliveryLog>>();
  panels.push_back(makeConnectionsPanel(log));
  panels.push_back(makeDeliveriesPanel(log));
}

}  // namespace tercet::detail
