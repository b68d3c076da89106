#include "reflect/saved_wiring.h"

#include <algorithm>
#include <unordered_map>

namespace tercet::detail {
namespace {

SavedLink savedFormOf(const Link& link) {
  const bool isSend = !link.output && !link.code && !link.fanout && link.setUpNumber == kNone;
  return {.source = link.source,
          .target = link.target.object(),
          .output = link.output ? link.output->name : "",
          .targetName = link.target.name(),
          .input = link.inputName,
          .parameter = link.parameter,
          .delay = link.delay,
          .times = link.times,
          .connected = link.isConnected() && link.source,
          .needsCode = link.code || (!link.output && !isSend),
          .setUpNumber = link.setUpNumber};
}

bool goesTheSavedWay(const Link& link, const SavedLink& saved) {
  return link.source == saved.source && link.target.object() == saved.target &&
         link.target.name() == saved.targetName && link.inputName == saved.input &&
         (link.output ? link.output->name == saved.output : saved.output.empty());
}

// A lambda is given its value unchecked, and may take another kind in a later version of the game.
bool suitsCode(const Link& link, const Value& value) {
  return !link.code || link.input->type.kind == ValueKind::None || link.input->type.convert(value);
}

}  // namespace

SavedWiring SavedWiring::of(EventQueue& queue) {
  SavedWiring saved{
      .queued = queue.queued_, .lastRunTick = queue.lastRunTick_, .setUpCount = queue.setUpRoutes_.size()};
  std::unordered_map<const Link*, std::uint32_t> numbers;
  for (const Link& first : queue.links_.all()) {
    if (queue.links_.firstFromSlotOf(first.source) != &first) continue;
    for (const Link* link = &first; link; link = link->inSource.next) {
      if (link->targetIsGone() || (link->waiting == 0 && !(link->fanout && link->source))) continue;
      numbers.emplace(link, static_cast<std::uint32_t>(saved.links.size()));
      saved.links.push_back(savedFormOf(*link));
    }
  }
  for (const std::vector<Event>* events : {&queue.ready_, &queue.delayed_}) {
    for (const Event& event : *events) {
      if (event.cancelled() || !numbers.contains(event.link)) continue;
      saved.events.push_back({numbers.at(event.link), event.due, event.order, events == &queue.delayed_,
                              event.value == kNone ? Value() : queue.values_[event.value], event.activator});
    }
  }
  return saved;
}

void WiringRestorer::dropDeliveries(EventQueue& queue) {
  for (Link& link : queue.links_.all()) {
    if (link.waiting > 0) queue.cancel(link);
  }
  queue.dropCancelled();
  for (Event& event : queue.ready_) queue.releaseValue(event.value);
  queue.ready_.clear();
}

void WiringRestorer::empty(EventQueue& queue) {
  dropDeliveries(queue);
  for (Link& link : queue.links_.all()) queue.links_.detach(link);
  queue.links_.collect();
}

void WiringRestorer::beforeHooks() {
  dropDeliveries(queue_);
  queue_.links_.collect();
  queue_.queued_ = saved_.queued;
  queue_.lastRunTick_ = saved_.lastRunTick;

  // Numbers say nothing of another set-up's connections, so those are made as it left them.
  const bool sameSetUp = saved_.setUpCount == queue_.setUpRoutes_.size();
  for (std::uint32_t number = 0; !sameSetUp && number < queue_.setUpRoutes_.size(); ++number)
    makeFromSetUp(number, true);

  made_.resize(saved_.links.size());
  std::vector<Link*> found(saved_.links.size());
  for (std::size_t i = 0; i < found.size(); ++i) {
    const SavedLink& saved = saved_.links[i];
    Link* link = nullptr;
    if (sameSetUp && saved.setUpNumber != kNone) {
      link = makeFromSetUp(saved.setUpNumber, saved.connected);
    } else if (saved.source && (saved.connected || saved.needsCode)) {
      link = findExisting(saved, false);
    }
    if (!link && !saved.needsCode) link = makeByNames(saved);
    if ((found[i] = link)) adopt(i, *link);
  }
  requeue(found);
  dropUnsaved();
}

std::vector<SavedLink> WiringRestorer::afterHooks() {
  std::vector<SavedLink> lost;
  std::vector<Link*> found(saved_.links.size());
  std::unordered_set<Ref<Spatial>> disordered;
  for (std::size_t i = 0; i < found.size(); ++i) {
    const SavedLink& saved = saved_.links[i];
    if (made_[i] != ConnectionId{}) continue;
    if (saved.needsCode && saved.source && (found[i] = findExisting(saved, true))) {
      adopt(i, *found[i]);
      disordered.insert(saved.source);
    } else {
      lost.push_back(saved);
    }
  }
  requeue(found);
  for (std::size_t i = 0; i < found.size() && !disordered.empty(); ++i) {
    Link* link = disordered.contains(saved_.links[i].source) ? queue_.links_.find(made_[i]) : nullptr;
    if (link) queue_.links_.moveToEnd(*link);
  }
  return lost;
}

// Those that are taken go to the end of their source's list, so until the hooks have run nothing lies past them.
Link* WiringRestorer::findExisting(const SavedLink& saved, bool pastTaken) {
  for (Link* link = queue_.links_.firstFromSlotOf(saved.source); link; link = link->inSource.next) {
    if (taken_.contains(link->id())) {
      if (!pastTaken) break;
    } else if (link->isConnected() && goesTheSavedWay(*link, saved)) {
      return link;
    }
  }
  return nullptr;
}

Link* WiringRestorer::makeFromSetUp(std::uint32_t number, bool connected) {
  if (number >= queue_.setUpRoutes_.size()) return nullptr;
  const EventQueue::SetUpRoute& kept = queue_.setUpRoutes_[number];
  const Route& route = kept.route;
  if ((kept.hasCode && !route.code) || !route.target.object() || (connected && !route.source)) return nullptr;
  if (!connected) return &queue_.addLink(route, nullptr);
  OutputBase& output =
      route.output ? EventQueue::outputOf(*route.output, *route.source)
                   : *reinterpret_cast<OutputBase*>(reinterpret_cast<std::byte*>(&*route.source) + kept.outputOffset);
  return &queue_.addLink(route, &queue_.fanoutOf(output));
}

Link* WiringRestorer::makeByNames(const SavedLink& saved) {
  Route route{.source = saved.source, .inputName = saved.input, .parameter = saved.parameter, .delay = saved.delay};
  if (saved.source) route.output = classOf(*saved.source).output(saved.output);
  if (saved.connected && !route.output) return nullptr;
  if (saved.targetName.empty()) {
    route.target = saved.target;
    route.input = saved.target ? classOf(*saved.target).input(saved.input) : nullptr;
    if (!route.input) return nullptr;
  } else {
    const Result<TargetKind> kind = targetKindOf(saved.targetName);
    if (!kind) return nullptr;
    route.target = saved.targetName;
    route.targetKind = kind.value();
  }
  Fanout* fanout = saved.connected ? &queue_.fanoutOf(EventQueue::outputOf(*route.output, *saved.source)) : nullptr;
  return &queue_.addLink(std::move(route), fanout);
}

void WiringRestorer::adopt(std::size_t index, Link& link) {
  const SavedLink& saved = saved_.links[index];
  link.times = saved.times;
  if (!link.code) link.parameter = saved.parameter;
  queue_.setDelay(link, saved.delay);
  queue_.links_.moveToEnd(link);
  taken_.insert(made_[index] = link.id());
}

void WiringRestorer::requeue(const std::vector<Link*>& found) {
  for (const SavedEvent& saved : saved_.events) {
    Link* link = found[saved.link];
    const bool carries = saved.value.kind() != ValueKind::None;
    if (!link || !suitsCode(*link, carries ? saved.value : link->parameter)) continue;
    ++link->waiting;
    (saved.delayed ? queue_.delayed_ : queue_.ready_)
        .push_back({saved.due, saved.order, link, saved.activator, link->epoch,
                    carries ? queue_.keepValue(saved.value) : kNone});
  }
  std::ranges::sort(queue_.ready_, isEarlier);
  std::ranges::make_heap(queue_.delayed_, isLater);
  for (std::size_t i = 0; i < found.size(); ++i) {
    if (found[i] && !saved_.links[i].connected) queue_.links_.detach(*found[i]);
  }
}

// What a constructor connects and the save lacks had ended. But a lambda that never runs out is likelier to be new.
void WiringRestorer::dropUnsaved() {
  for (Link& link : queue_.links_.all()) {
    if (link.fanout && !taken_.contains(link.id()) && !(link.code && link.times == kEveryTime))
      queue_.links_.detach(link);
  }
  queue_.links_.collect();
}

}  // namespace tercet::detail
