#include "debugger/wiring/wire_form.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"
#include "debugger/widgets.h"
#include "debugger/wiring/strands.h"
#include "edits/edit_values.h"
#include "world/world_state.h"

namespace tercet::detail {
namespace {

// The classes that a target's name stands for now. If there are none, any may come.
std::vector<const ClassView*> classesNamed(std::string_view name, const Ref<Spatial>& source) {
  constexpr std::size_t kMostAsked = 100;
  const Result<TargetKind> kind = targetKindOf(name);
  if (!kind) return {};
  if (kind.value() == TargetKind::Caller) return {&classOf(*source)};
  std::vector<const ClassView*> classes;
  for (const Spatial* object : objectsNamed(source->world(), name, kind.value(), kMostAsked))
    classes.push_back(&classOf(*object));
  if (classes.empty()) classes.assign(allClasses().begin(), allClasses().end());
  return classes;
}

bool hasNoValue(const EditValue& value) { return std::holds_alternative<std::monostate>(value); }

}  // namespace

void WireForm::start(const OutputView& output) { wire = {.output = output.name}; }

bool WireForm::load(const Connection& connection, World& world) {
  const std::optional<EditValue> parameter = editValueOf(connection.parameter, world);
  wire = {
      connection.output, idOf(connection.target.object()), connection.target.name(), connection.input, connection.delay,
      connection.times,  parameter.value_or(EditValue())};
  return parameter.has_value();
}

std::vector<const InputView*> WireForm::inputsOnOffer(const DebugContext& context, const Ref<Spatial>& source) const {
  const Ref<Spatial> target = context.editor.find(wire.target);
  std::vector<const InputView*> inputs;
  for (const ClassView* view : target ? std::vector{&classOf(*target)} : classesNamed(wire.targetName, source)) {
    for (const InputView& input : view->inputs()) inputs.push_back(&input);
  }
  const auto sameName = [](const InputView* a, const InputView* b) { return a->name == b->name; };
  std::ranges::stable_sort(inputs, {}, &InputView::name);
  inputs.erase(std::unique(inputs.begin(), inputs.end(), sameName), inputs.end());
  return inputs;
}

const InputView* WireForm::chosenInput(const DebugContext& context, const Ref<Spatial>& source) const {
  for (const InputView* input : inputsOnOffer(context, source)) {
    if (sameIgnoringCase(input->name, wire.input)) return input;
  }
  return nullptr;
}

std::string WireForm::fault(const DebugContext& context, const Ref<Spatial>& source) const {
  if (!context.editor.find(wire.target)) {
    if (wire.targetName.empty()) return "Choose a target, or give its name.";
    if (const Result<TargetKind> kind = targetKindOf(wire.targetName); !kind) return kind.error().cause;
  }
  const InputView* input = chosenInput(context, source);
  const OutputView* output = classOf(*source).output(wire.output);
  if (!input)
    return wire.input.empty() ? "Choose an input." : fmt::format("The target has no input \"{}\".", wire.input);
  if (output && hasNoValue(wire.parameter) && !input->type.accepts(output->type))
    return fmt::format("{} takes {}: give it a parameter.", input->name, input->type.text());
  return "";
}

bool WireForm::drawOutput(const Ref<Spatial>& source) {
  ui::fieldName("output");
  if (!ui::beginTextCombo("##output", wire.output, ui::kText)) return false;
  const std::string before = wire.output;
  for (const OutputView& output : classOf(*source).outputs()) {
    if (ui::selectable(output.name, output.name == before)) wire.output = output.name;
    ui::tooltip(output.help);
  }
  ImGui::EndCombo();
  return wire.output != before;
}

bool WireForm::drawTarget(DebugContext& context) {
  ui::fieldName("target", "Choose one, or drop it here from the scene tree.");
  const std::optional<Ref<Spatial>> object =
      fields_.objects.draw(context, {ValueKind::Object}, context.editor.find(wire.target));
  ui::mark("wire target");
  ui::fieldName("or by name", "Looked up at each delivery: gate, gate*, !self or !activator.");
  const std::optional<std::string> name = fields_.drawText(wire.targetName, "gate*, !activator");
  if (!object && !name) return false;
  wire.target = idOf(object.value_or(nullptr));
  wire.targetName = name.value_or("");
  return true;
}

bool WireForm::drawInput(const DebugContext& context, const Ref<Spatial>& source) {
  ui::fieldName("input");
  if (!ui::beginTextCombo("##input", wire.input, ui::kText)) {
    ui::mark("wire input");
    return false;
  }
  const OutputView* output = classOf(*source).output(wire.output);
  bool changed = false;
  for (const InputView* input : inputsOnOffer(context, source)) {
    if (ui::selectable(input->name, input->name == wire.input) && input->name != wire.input) {
      wire.input = input->name;
      wire.parameter = output && input->type.accepts(output->type) ? EditValue() : firstValueOf(input->type);
      changed = true;
    }
    ui::tooltip(input->help);
  }
  ImGui::EndCombo();
  return changed;
}

bool WireForm::drawParameter(DebugContext& context, const Ref<Spatial>& source) {
  const InputView* input = chosenInput(context, source);
  if (!input) return false;
  if (input->type.kind == ValueKind::None) return !hasNoValue(std::exchange(wire.parameter, {}));
  ui::fieldName("parameter", "If it is given, the input gets this and not what the output carries.");
  bool given = !hasNoValue(wire.parameter);
  const bool toggled = ImGui::Checkbox("##given", &given);
  if (toggled) wire.parameter = given ? firstValueOf(input->type) : EditValue();
  if (!given) return toggled;
  ImGui::SameLine();
  ImGui::SetNextItemWidth(-FLT_MIN);
  ImGui::PushID("parameter");
  const bool changed = fields_.drawDraft(context, *input, wire.parameter);
  ImGui::PopID();
  return toggled || changed;
}

bool WireForm::drawTiming() {
  ui::fieldName("delay");
  bool changed = ImGui::DragFloat("##delay", &wire.delay, 0.01f, 0, 1e6f, "%.2f s", ImGuiSliderFlags_AlwaysClamp);
  ui::mark("wire delay");
  ui::fieldName("times", "It ends after firing so many times. 0 is every time.");
  int times = std::max(wire.times, 0);
  changed |= ImGui::DragInt("##times", &times, 0.1f, 0, 1000000000, times == 0 ? "every time" : "%d",
                            ImGuiSliderFlags_AlwaysClamp);
  wire.times = times == 0 ? kEveryTime : times;
  return changed;
}

bool WireForm::draw(DebugContext& context, const Ref<Spatial>& source) {
  bool changed = drawOutput(source);
  changed |= drawTarget(context);
  changed |= drawInput(context, source);
  changed |= drawParameter(context, source);
  changed |= drawTiming();
  return changed;
}

}  // namespace tercet::detail
