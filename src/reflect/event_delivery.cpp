// The half of EventQueue that runs in the tick.
#include <fmt/core.h>

#include <algorithm>

#include "reflect/event_queue.h"
#include "reflect/event_reports.h"
#include "reflect/value_checks.h"
#include "reflect/wrong_names.h"

namespace tercet::detail {
namespace {

void warnOnce(Link& link, std::string_view why) {
  if (!std::exchange(link.warned, true)) warn(fmt::format("{}: {}", linkText(link), why));
}

}  // namespace

std::size_t EventQueue::run() {
  // If an input throws, the deliveries after it wait for the next tick.
  struct Finish {
    EventQueue& queue;
    ~Finish() { queue.finishRun(); }
  } finish{*this};

  delivered_ = chained_ = 0;
  reportedCut_ = false;
  admitDelayed();
  for (std::uint32_t next = 0; next < ready_.size(); ++next) {
    current_ = next;
    const Event event = ready_[next];  // a copy, since the list grows
    if (event.cancelled()) continue;
    --event.link->waiting;
    links_.retireIfDone(*event.link);
    if (!mustCut(event)) deliver(event);
  }
  return delivered_;
}

void EventQueue::admitDelayed() {
  for (; !delayed_.empty() && delayed_.front().due <= tick_; delayed_.pop_back()) {
    admitted_.push_back(delayed_.front());
    std::ranges::pop_heap(delayed_, isLater);
  }
  if (admitted_.empty()) return;
  merged_.clear();
  std::ranges::merge(admitted_, ready_, std::back_inserter(merged_), isEarlier);
  ready_.swap(merged_);
  admitted_.clear();
}

void EventQueue::finishRun() {
  const std::uint32_t done = current_ == kNone ? 0 : current_ + 1;
  for (Event& event : std::span(ready_).first(done)) releaseValue(event.value);
  ready_.erase(ready_.begin(), ready_.begin() + done);
  for (Event& event : ready_) {
    event.cause = kNone;
    event.depth = 0;
  }
  current_ = kNone;
  lastRunTick_ = tick_;
  if (watcher_) watcher_->runEnded();
  links_.collect();
}

// Width alone is never a loop, and nor is length: a loop is a delivery that is among its own causes.
bool EventQueue::mustCut(const Event& event) {
  if (event.depth == 0) return false;
  if (chained_ > kChainedDeliveryLimit) {
    reportTooManyChained();
    return true;
  }
  if (event.depth % kLoopLimit != 0 || loopLength(ready_, current_) == 0) return false;
  if (!std::exchange(event.link->warned, true) && !std::exchange(reportedCut_, true)) {
    warn(fmt::format("a loop was cut after {} deliveries in tick {}; give one of its connections a delay: {}",
                     event.depth, tick_, chainText(ready_, current_)));
  }
  return true;
}

void EventQueue::reportTooManyChained() {
  if (std::exchange(reportedCut_, true)) return;
  warn(fmt::format("deliveries caused more than {} others in tick {}, and the rest were cut: {}", kChainedDeliveryLimit,
                   tick_, chainText(ready_, current_)));
}

void EventQueue::deliver(const Event& event) {
  Link& link = *event.link;
  if (link.targetKind == TargetKind::Object) {
    if (Spatial* receiver = link.target.object().get()) return deliverTo(*receiver, event);
  } else if (deliverToLookedUp(event)) {
    return;
  }
  if (traces_) traceDelivery(tick_, event, nullptr, valueOf(event));
  if (!watcher_) return;
  watcher_->delivering(event, nullptr, valueOf(event));
  watcher_->delivered();
}

bool EventQueue::deliverToLookedUp(const Event& event) {
  Link& link = *event.link;
  findReceivers(event);
  if (event.depth > 0 && !receivers_.empty()) chained_ += receivers_.size() - 1;

  const std::size_t before = delivered_;
  const Spatial* lacking = nullptr;
  for (const Ref<Spatial>& receiver : receivers_) {
    if (!receiver) continue;
    const Spatial& object = *receiver;
    if (std::exchange(link.inputClass, &typeid(object)) != &typeid(object)) {
      link.input = classOf(object).input(link.inputName);
    }
    if (link.input) {
      deliverTo(*receiver, event);
    } else {
      lacking = &object;
    }
  }
  // Objects of several classes may share a name, so an input is missing only if none of them has it.
  if (delivered_ > before) return true;
  if (lacking && !link.warned) warnOnce(link, noSuchInput(lacking->name(), classOf(*lacking), link.inputName));
  return false;
}

// They are listed first, since an input may rename, spawn and destroy.
void EventQueue::findReceivers(const Event& event) {
  const Link& link = *event.link;
  const std::string_view name = link.target.name();
  const auto addNamesakes = [&](std::uint32_t slot) {
    for (; slot != kNone; slot = graph_.names.next(slot)) {
      if (graph_.alive(slot)) receivers_.emplace_back(graph_.object(slot));
    }
  };
  receivers_.clear();
  switch (link.targetKind) {
    case TargetKind::Name: return addNamesakes(graph_.names.first(name));
    case TargetKind::Prefix: return graph_.names.forEachStartingWith(name.substr(0, name.size() - 1), addNamesakes);
    case TargetKind::Activator: return receivers_.push_back(event.activator);
    default: return receivers_.push_back(link.source);
  }
}

void EventQueue::deliverTo(Spatial& receiver, const Event& event) {
  const Value& value = valueOf(event);
  ++delivered_;
  if (traces_) traceDelivery(tick_, event, &receiver, value);
  if (watcher_) watcher_->delivering(event, &receiver, value);
  callInput(receiver, *event.link, value);
  if (watcher_) watcher_->delivered();
}

void EventQueue::callInput(Spatial& receiver, Link& link, const Value& value) {
  const InputView& input = *link.input;
  // The compiler has checked what goes to plain code, all but whether an integer fits.
  const bool trusted = input.type.kind == ValueKind::None || (link.code && input.type.kind != ValueKind::Int);
  if (trusted || isOfType(value, input.type)) return input.handle_(receiver, value);
  if (const Result<Value> converted = input.type.convert(value)) {
    input.handle_(receiver, converted.value());
  } else {
    warnOnce(link, converted.error().cause);
  }
}

}  // namespace tercet::detail
