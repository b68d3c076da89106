// Connecting and queueing. The deliveries are made in event_delivery.cpp.
#include "reflect/event_queue.h"

#include <algorithm>
#include <cmath>

namespace tercet::detail {

void OutputBase::post(const Value& value, const Ref<Spatial>& activator) const {
  fanout_->queue.fire(*fanout_, value, activator);
}

void OutputBase::release() {
  const std::unique_ptr<Fanout> fanout(std::exchange(fanout_, nullptr));
  fanout->queue.release(*fanout);
}

const InputView* EventQueue::declaredInput(const ClassView& objectClass, const MethodKey& key) {
  for (const InputView& input : objectClass.inputs()) {
    if (input.key_.type && *input.key_.type == *key.type && input.key_.bytes == key.bytes) return &input;
  }
  return nullptr;
}

std::unique_ptr<InputView> EventQueue::undeclaredInput(ValueType taken, Handler handle) {
  auto input = std::make_unique<InputView>();
  input->type = std::move(taken);
  input->handle_ = std::move(handle);
  return input;
}

Link& EventQueue::addLink(Route route, Fanout* fanout) {
  Link& link = links_.add(std::move(route), fanout);
  setDelay(link, link.delay);
  return link;
}

void EventQueue::setDelay(Link& link, float seconds) const {
  const double ticks = std::clamp(std::round(seconds * tickRate_), 1.0, 0x1p53);
  link.delay = seconds;
  link.delayTicks = seconds > 0 ? static_cast<std::uint64_t>(ticks) : 0;
}

Fanout& EventQueue::fanoutOf(OutputBase& output) {
  if (!output.fanout_) output.fanout_ = new Fanout{*this};
  return *output.fanout_;
}

ConnectionId EventQueue::connect(OutputBase& output, Route route) {
  if (graph_.origins.inSetUpCode() && (route.code || !route.output)) noteSetUpRoute(output, route);
  Link& link = addLink(std::move(route), &fanoutOf(output));
  if (link.code && graph_.origins.inRepeatedOnSpawn()) links_.detach(link);
  return link.id();
}

void EventQueue::noteSetUpRoute(OutputBase& output, Route& route) {
  route.setUpNumber = static_cast<std::uint32_t>(setUpRoutes_.size());
  const std::ptrdiff_t offset = reinterpret_cast<std::byte*>(&output) - reinterpret_cast<std::byte*>(&*route.source);
  setUpRoutes_.push_back({route, route.code, route.code != nullptr, offset});
  if (!graph_.origins.keepsSetUp) setUpRoutes_.back().route.code = nullptr;
}

void EventQueue::keepSetUp() {
  if (std::exchange(graph_.origins.keepsSetUp, true)) return;
  for (SetUpRoute& kept : setUpRoutes_) kept.route.code = kept.code.lock();
}

void EventQueue::dropOrphans() {
  for (Link& link : links_.all()) {
    const bool toLiveObject = link.source == Ref<Spatial>() && link.target.object();
    if (link.waiting > 0 && !link.source && !toLiveObject) cancel(link);
  }
  dropCancelled();
  links_.collect();
}

void EventQueue::placeAt(ConnectionId id, std::size_t index) {
  Link* moved = links_.find(id);
  if (!moved || !moved->isConnected()) return;
  for (Link* link = links_.firstFromSlotOf(moved->source); link; link = link->inSource.next) {
    if (link == moved || link->source != moved->source || !link->isConnected()) continue;
    if (index-- == 0) return links_.moveBefore(*moved, *link);
  }
}

void EventQueue::disconnect(ConnectionId id) {
  Link* link = links_.find(id);
  if (!link) return;
  cancel(*link);
  links_.detach(*link);
  if (current_ == kNone) links_.collect();
}

void EventQueue::cancel(ConnectionId id) {
  if (Link* link = links_.find(id)) cancel(*link);
}

void EventQueue::cancelFrom(const Ref<Spatial>& source) {
  for (Link* link = links_.firstFromSlotOf(source); link; link = link->inSource.next) {
    if (link->source == source) cancel(*link);
  }
}

void EventQueue::cancel(Link& link) {
  ++link.epoch;
  cancelled_ += std::exchange(link.waiting, 0);
  links_.retireIfDone(link);
  if (cancelled_ > delayed_.size() / 2) dropCancelled();
}

// So that a long delay which is cancelled and fired again in every tick does not fill the queue.
void EventQueue::dropCancelled() {
  for (Event& event : delayed_) {
    if (event.cancelled()) releaseValue(event.value);
  }
  std::erase_if(delayed_, [](const Event& event) { return event.cancelled(); });
  std::ranges::make_heap(delayed_, isLater);
  cancelled_ = 0;
}

std::vector<Connection> EventQueue::connections(const Ref<Spatial>& source) const {
  std::vector<Connection> found;
  for (const Link* link = links_.firstFromSlotOf(source); link; link = link->inSource.next) {
    if (link->source != source || !link->isConnected()) continue;
    found.push_back({link->id(), link->output ? link->output->name : "", link->shownTarget(), link->inputName,
                     link->delay, link->times, link->parameter});
  }
  return found;
}

void EventQueue::release(Fanout& fanout) {
  while (fanout.links.first) links_.detach(*fanout.links.first);
}

void EventQueue::clear() {
  if (watcher_) std::exchange(watcher_, nullptr)->worldEnded();
  for (Link& link : links_.all()) {
    cancel(link);
    links_.detach(link);
  }
  links_.collect();
  std::exchange(setUpRoutes_, {});
}

void EventQueue::fire(Fanout& fanout, const Value& value, const Ref<Spatial>& activator) {
  if (watcher_) watcher_->fired(fanout);
  for (Link* link = fanout.links.first; link; link = link->inFanout.next) {
    if (link->targetIsGone()) {
      links_.detach(*link);
      continue;
    }
    enqueue(*link, value, activator);
    if (link->times != kEveryTime && --link->times == 0) links_.detach(*link);
  }
}

void EventQueue::send(Route route, const Ref<Spatial>& activator) {
  Link& link = addLink(std::move(route), nullptr);
  enqueue(link, {}, activator);
  links_.retireIfDone(link);
}

void EventQueue::enqueue(Link& link, const Value& value, const Ref<Spatial>& activator) {
  Event event{.due = std::max(tick_ + link.delayTicks, lastRunTick_ + 1),
              .order = queued_++,
              .link = &link,
              .activator = activator == Ref<Spatial>() ? this->activator() : activator,
              .epoch = link.epoch};
  if (current_ != kNone && link.delayTicks == 0) {
    if (++chained_ > kChainedDeliveryLimit) return reportTooManyChained();
    event.cause = current_;
    event.depth = ready_[current_].depth + 1;
  }
  if (value.kind() != ValueKind::None && link.parameter.kind() == ValueKind::None) event.value = keepValue(value);
  ++link.waiting;
  if (watcher_) watcher_->queued(event);
  if (link.delayTicks == 0) return ready_.push_back(event);
  delayed_.push_back(event);
  std::ranges::push_heap(delayed_, isLater);
}

std::uint32_t EventQueue::keepValue(const Value& value) {
  if (freeValues_.empty()) {
    freeValues_.push_back(static_cast<std::uint32_t>(values_.size()));
    values_.emplace_back();
  }
  const std::uint32_t place = freeValues_.back();
  freeValues_.pop_back();
  values_[place] = value;
  return place;
}

void EventQueue::releaseValue(std::uint32_t& place) {
  if (place == kNone) return;
  values_[place] = Value();
  freeValues_.push_back(std::exchange(place, kNone));
}

const Value& EventQueue::valueOf(const Event& event) const {
  return event.value == kNone ? event.link->parameter : values_[event.value];
}

std::vector<Delivery> EventQueue::waiting() const {
  std::vector<Event> events(ready_.begin() + (current_ == kNone ? 0 : current_ + 1), ready_.end());
  events.insert(events.end(), delayed_.begin(), delayed_.end());
  std::erase_if(events, [](const Event& event) { return event.cancelled() || event.link->targetIsGone(); });
  std::ranges::sort(events, isEarlier);

  std::vector<Delivery> found;
  for (const Event& event : events) {
    const Link& link = *event.link;
    const auto delay = static_cast<float>(static_cast<double>(event.due - std::min(event.due, tick_)) / tickRate_);
    found.push_back({link.shownTarget(), link.inputName, valueOf(event), {delay, link.source, event.activator}});
  }
  return found;
}

}  // namespace tercet::detail
