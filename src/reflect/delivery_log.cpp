#include "reflect/delivery_log.h"

#include <fmt/core.h>

#include <algorithm>

namespace tercet::detail {
namespace {

constexpr std::size_t kFirstStepsKept = 8, kLastStepsKept = 24;

LoggedObject loggedObject(const Ref<Spatial>& object) {
  if (object == Ref<Spatial>()) return {};
  if (!object) return {object, "(destroyed)"};
  if (!object->name().empty()) return {object, object->name()};
  return {object, fmt::format("{} {}", classOf(*object).name(), SceneGraph::slotOf(*object))};
}

// A loop with a delay goes on for ever, and would hold all its past.
LoggedPtr shortened(const LoggedPtr& last) {
  if (!last || last->chainLength < kLongestChain) return last;
  const std::vector<LoggedPtr> chain = chainOf(last);
  const std::size_t resume = chain.size() - kLastStepsKept;
  std::uint64_t leftOut = 0;
  for (std::size_t i = kFirstStepsKept; i < resume; ++i) leftOut += 1 + chain[i]->stepsLeftOut;
  LoggedPtr head = chain[kFirstStepsKept - 1];
  for (const LoggedPtr& step : std::span(chain).subspan(resume)) {
    auto copy = std::make_shared<LoggedDelivery>(*step);
    copy->stepsLeftOut += std::exchange(leftOut, 0);
    copy->chainLength = head->chainLength + 1;
    copy->cause = std::move(head);
    head = std::move(copy);
  }
  return head;
}

}  // namespace

std::string LoggedDelivery::text() const {
  const std::string from = byHand ? "by hand" : source.title.empty() ? "code" : source.title;
  const std::string to = toLambda ? "a function" : receiver.title + " " + (input.empty() ? "(a function)" : input);
  return fmt::format("{}{}{} -> {}{}{}", from, output.empty() ? "" : " ", output, to, value.empty() ? "" : " ", value);
}

std::vector<LoggedPtr> chainOf(const LoggedPtr& last) {
  std::vector<LoggedPtr> chain;
  for (LoggedPtr step = last; step; step = step->cause) chain.push_back(step);
  std::ranges::reverse(chain);
  return chain;
}

DeliveryLog::DeliveryLog(EventQueue& events, const std::uint64_t& tick) : events_(&events), tick_(tick) {
  events.setWatcher(this);
}

DeliveryLog::~DeliveryLog() {
  if (events_ && events_->watcher() == this) events_->setWatcher(nullptr);
}

void DeliveryLog::worldEnded() {
  events_ = nullptr;
  setRecording(false);
  entries_.clear();
  breakpoints_.clear();
  hit_.reset();
}

// What it knew would be taken for the latest when it went on.
void DeliveryLog::setRecording(bool on) {
  recording_ = on;
  if (on) return;
  waiting_.clear();
  reached_.clear();
}

std::optional<std::uint64_t> DeliveryLog::lastFired(ConnectionId connection) const {
  const auto index = static_cast<std::uint32_t>(connection);
  if (index >= firings_.size() || firings_[index].first != connection) return std::nullopt;
  return firings_[index].second;
}

void DeliveryLog::setBreakpoint(const Breakpoint& point, bool on) {
  std::erase_if(breakpoints_, [&](const auto& known) { return known.first == point || !known.first.object; });
  if (on) breakpoints_.emplace_back(point, &events_->fanoutOf(EventQueue::outputOf(*point.output, *point.object)));
}

bool DeliveryLog::hasBreakpoint(const Breakpoint& point) const {
  return std::ranges::any_of(breakpoints_, [&](const auto& known) { return known.first == point; });
}

std::vector<Breakpoint> DeliveryLog::breakpoints() const {
  std::vector<Breakpoint> points;
  for (const auto& [point, fanout] : breakpoints_) {
    if (point.object) points.push_back(point);
  }
  return points;
}

// An object may fire as it is being destroyed. Once it has been freed, another's fanout may have the same address.
void DeliveryLog::fired(const Fanout& fanout) {
  for (const auto& [point, watched] : breakpoints_) {
    if (hit_ || watched != &fanout) continue;
    const std::uint32_t slot = slotInRef(point.object);
    if (Ref<Spatial>(events_->graph().object(slot)) == point.object) hit_ = point;
  }
}

LoggedPtr DeliveryLog::lastToReach(const Ref<Spatial>& object) const {
  const auto found = reached_.find(object);
  return found == reached_.end() ? nullptr : found->second;
}

void DeliveryLog::queued(const Event& event) {
  const Link& link = *event.link;
  if (link.index >= firings_.size()) firings_.resize(std::size_t{link.index} + 1);
  firings_[link.index] = {link.id(), tick_};
  if (!recording_) return;

  Waiting entry{&link, event.epoch, tick_, loggedObject(link.source), current_, LoggedDelivery::Tie::Direct, byHand};
  if (current_ && link.source) {
    reached_[link.source] = current_;
  } else if (!current_ && !byHand) {
    const LoggedPtr ofSource = lastToReach(link.source), ofActivator = lastToReach(event.activator);
    entry.cause = ofSource ? ofSource : ofActivator;
    entry.tie = ofSource ? LoggedDelivery::Tie::Later : LoggedDelivery::Tie::Activator;
  }
  waiting_.emplace(event.order, std::move(entry));
}

void DeliveryLog::delivering(const Event& event, const Spatial* receiver, const Value& value) {
  if (!recording_) return;
  const Link& link = *event.link;
  auto entry = std::make_shared<LoggedDelivery>();
  entry->number = ++count_;
  entry->tick = tick_;
  entry->connection = link.id();
  entry->activator = loggedObject(event.activator);
  entry->output = link.output ? link.output->name : "";
  entry->input = receiver ? link.input->name : link.inputName;
  entry->value = value.kind() == ValueKind::None ? "" : value.text();
  entry->arrived = receiver != nullptr;
  entry->toLambda = link.toLambda;
  entry->receiver = receiver                     ? loggedObject(Ref<Spatial>(handleOf(receiver)))
                    : link.target.name().empty() ? loggedObject(link.target.object())
                                                 : LoggedObject{.title = link.target.name()};
  if (const auto found = waiting_.find(event.order); found != waiting_.end()) {
    Waiting& origin = found->second;
    origin.cause = shortened(origin.cause);
    entry->source = origin.source;
    entry->firedTick = origin.firedTick;
    entry->cause = origin.cause;
    entry->chainLength = origin.cause ? origin.cause->chainLength + 1 : 1;
    entry->tie = origin.tie;
    entry->byHand = origin.byHand;
    made_.push_back(event.order);
  } else {
    entry->source = loggedObject(link.source);
  }

  if (entries_.size() == kLoggedDeliveries) entries_.pop_front();
  current_ = entries_.emplace_back(std::move(entry));
  // The root stands in for the owner of a lambda that has none.
  if (receiver && receiver->parent()) reached_[current_->receiver.object] = current_;
  awakeBefore_ = events_->graph().updates.newcomerCount();
}

// A lambda reaches objects with no delivery. Those that it has set going are those that it woke or spawned.
void DeliveryLog::delivered() {
  const SceneGraph& graph = events_->graph();
  for (std::size_t i = awakeBefore_; current_ && i < graph.updates.newcomerCount(); ++i) {
    if (const std::uint32_t slot = graph.updates.newcomer(i); graph.alive(slot))
      reached_[graph.object(slot)] = current_;
  }
  current_ = nullptr;
}

void DeliveryLog::runEnded() {
  current_ = nullptr;
  for (const std::uint64_t order : made_) waiting_.erase(order);
  made_.clear();
  if (waiting_.size() + reached_.size() > pruneAt_) forgetWhatIsOver();
}

void DeliveryLog::forgetWhatIsOver() {
  std::erase_if(waiting_, [this](const auto& item) {
    const Waiting& entry = item.second;
    return entry.epoch != entry.link->epoch || entry.firedTick + entry.link->delayTicks + 1 < tick_;
  });
  std::erase_if(reached_, [](const auto& item) { return !item.first; });
  pruneAt_ = std::max(kLoggedDeliveries, 2 * (waiting_.size() + reached_.size()));
}

}  // namespace tercet::detail
