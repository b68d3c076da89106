#include "reflect/event_reports.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

#include "core/text.h"
#include "reflect/wrong_names.h"

namespace tercet::detail {
namespace {

constexpr std::uint32_t kMostStepsShown = 12;

std::string objectText(const Ref<Spatial>& object) { return object ? label(*object) : "a destroyed object"; }

std::string originText(const Link& link) {
  if (link.source == Ref<Spatial>()) return "code";
  return objectText(link.source) + (link.output ? " " + link.output->name : "");
}

std::string inputText(const Link& link) {
  return link.code ? "(a function)" : link.input ? link.input->name : link.inputName;
}

// Each send() has a link of its own, so those are told by what they do.
bool isSameStep(const Link& a, const Link& b) {
  return &a == &b || (!a.output && !b.output && !a.code && a.input == b.input && a.source == b.source &&
                      a.target.object() == b.target.object() && a.target.name() == b.target.name());
}

}  // namespace

std::uint32_t loopLength(std::span<const Event> history, std::uint32_t last) {
  for (std::uint32_t at = history[last].cause; at != kNone; at = history[at].cause) {
    if (isSameStep(*history[at].link, *history[last].link)) return history[last].depth - history[at].depth;
  }
  return 0;
}

std::string chainText(std::span<const Event> history, std::uint32_t last) {
  std::uint32_t length = history[last].depth + 1;
  for (std::uint32_t at = last, tried = 0; at != kNone && tried < kMostStepsShown; at = history[at].cause, ++tried) {
    if (const std::uint32_t loop = loopLength(history, at); loop > 0) {
      last = history[at].cause;
      length = loop;
      break;
    }
  }
  std::vector<std::string> steps;
  for (; steps.size() < std::min(length, kMostStepsShown); last = history[last].cause) {
    steps.push_back(linkText(*history[last].link));
  }
  if (length > kMostStepsShown) steps.push_back(fmt::format("{} steps", length - kMostStepsShown));
  return fmt::format("{}", fmt::join(steps.rbegin(), steps.rend(), ", then "));
}

std::string linkText(const Link& link) {
  const std::string& name = link.target.name();
  const std::string target = name.empty() ? objectText(link.target.object()) : fmt::format("\"{}\"", name);
  return fmt::format("{} -> {}{}", originText(link), link.toLambda ? "" : target + " ", inputText(link));
}

void traceDelivery(std::uint64_t tick, const Event& event, const Spatial* receiver, const Value& value) {
  const Link& link = *event.link;
  const bool lookedUp = receiver && link.targetKind != TargetKind::Object;
  std::string line = fmt::format("io: tick {}: ", tick);
  line += lookedUp ? fmt::format("{} -> {} {}", originText(link), label(*receiver), inputText(link)) : linkText(link);
  if (value.kind() != ValueKind::None) line += " with " + value.text();
  if (event.activator) line += ", activator " + label(*event.activator);
  if (!receiver) line += ": no receiver";
  std::puts(printable(line).c_str());
}

}  // namespace tercet::detail
