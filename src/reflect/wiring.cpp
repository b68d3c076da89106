#include <fmt/core.h>
#include <tercet/reflect/wiring.h>

#include <algorithm>

#include "reflect/event_queue.h"
#include "reflect/wrong_names.h"

namespace tercet {
namespace {

using detail::EventQueue;
using detail::Route;
using detail::TargetKind;

// An object that was destroyed in this tick still counts, so that any callback may connect what it has at hand.
Result<void> checkObject(EventQueue& events, const Ref<Spatial>& object, std::string_view role) {
  detail::SceneGraph& graph = events.graph();
  const std::uint32_t slot = detail::slotInRef(object);
  if (object == Ref<Spatial>()) return Error{.cause = fmt::format("the {} is empty", role)};
  if (slot < graph.slotCount() && Ref<Spatial>(graph.object(slot)) == object) return {};
  return Error{.cause = fmt::format("the {} {}", role, object ? "is in another world" : "has been destroyed")};
}

Result<void> takeOptions(Route& route, const ConnectOptions& options) {
  route.delay = options.delay;
  route.times = options.times;
  route.parameter = options.parameter;
  return detail::checkDelayAndTimes(options.delay, options.times);
}

Result<void> takeOutput(EventQueue& events, Route& route, std::string_view output) {
  if (Result<void> source = checkObject(events, route.source, "source"); !source) return source;
  const ClassView& sourceClass = classOf(*route.source);
  route.output = sourceClass.output(output);
  if (!route.output) return Error{.cause = detail::noSuchOutput(route.source->name(), sourceClass, output)};
  return {};
}

Result<void> takeTarget(EventQueue& events, Route& route, const Target& target) {
  route.target = target;
  if (target.name().empty()) return checkObject(events, target.object(), "target");
  const Result<TargetKind> kind = detail::targetKindOf(target.name());
  if (!kind) return kind.error();
  route.targetKind = kind.value();
  return {};
}

// The receiver is not known yet, but an input that would suit no class at all is a mistake already.
Result<void> checkSomeClassTakes(std::string_view input, const ValueType& carried, const Value& parameter) {
  Result<void> refusal;
  for (const ClassView* candidate : allClasses()) {
    const InputView* found = candidate->input(input);
    if (found && (refusal = detail::checkValuePassed(carried, parameter, *found))) return {};
  }
  if (!refusal) return refusal;
  std::vector<std::string> names;
  for (const ClassView* candidate : allClasses()) {
    for (const InputView& known : candidate->inputs()) names.push_back(known.name);
  }
  return Error{.cause = fmt::format("no class has an input \"{}\".{}", input, detail::didYouMean(input, names))};
}

Result<void> takeInput(Route& route, std::string_view input, const ValueType& carried) {
  route.inputName = input;
  const bool toSelf = route.targetKind == TargetKind::Caller && route.source;
  if (route.targetKind != TargetKind::Object && !toSelf) return checkSomeClassTakes(input, carried, route.parameter);

  const Spatial& receiver = toSelf ? *route.source : *route.target.object();
  route.input = classOf(receiver).input(input);
  if (!route.input) return Error{.cause = detail::noSuchInput(receiver.name(), classOf(receiver), input)};
  route.inputName = route.input->name;
  if (const Result<void> passed = detail::checkValuePassed(carried, route.parameter, *route.input); !passed) {
    return Error{.cause = fmt::format("{}: {}", detail::label(receiver), passed.error().cause)};
  }
  return {};
}

void mustSucceed(const Result<void>& step) {
  if (!step) fail(step.error().message());
}

// What the typed forms have in common, once the route has its input.
ConnectionId connectChecked(EventQueue& events, detail::OutputBase& output, Route route, const Ref<Spatial>& target,
                            const ConnectOptions& options) {
  mustSucceed(checkObject(events, route.source, "source"));
  mustSucceed(takeTarget(events, route, target));
  mustSucceed(takeOptions(route, options));
  mustSucceed(detail::checkValuePassed(route.input->type, route.parameter, *route.input));
  if (route.parameter.kind() != ValueKind::None && route.code && route.input->type.kind != ValueKind::None) {
    route.parameter = route.input->type.convert(route.parameter).value();
  }
  // From the last, since asking for one of a base class's outputs may make it.
  const auto& declared = classOf(*route.source).outputs();
  for (auto at = declared.rbegin(); at != declared.rend() && !route.output; ++at) {
    if (&EventQueue::outputOf(*at, *route.source) == &output) route.output = &*at;
  }
  return events.connect(output, std::move(route));
}

}  // namespace

ConnectionId Wiring::connect(Ref<Spatial> source, const Target& target, std::string_view output, std::string_view input,
                             const ConnectOptions& options) {
  return tryConnect(source, target, output, input, options).value();
}

Result<ConnectionId> Wiring::tryConnect(Ref<Spatial> source, const Target& target, std::string_view output,
                                        std::string_view input, const ConnectOptions& options) {
  Route route{source};
  Result<void> step = takeOutput(events_, route, output);
  if (step) step = takeOptions(route, options);
  if (step) step = takeTarget(events_, route, target);
  if (step) step = takeInput(route, input, route.output->type);
  if (!step) return step.error();
  detail::OutputBase& fired = EventQueue::outputOf(*route.output, *source);
  return events_.connect(fired, std::move(route));
}

ConnectionId Wiring::connect(Ref<Spatial> source, std::string_view output, std::function<void()> function,
                             const ConnectOptions& options) {
  if (!function) fail("connect() was given no function");
  auto dropValue = [function = std::move(function)](const Value&) { function(); };
  return connect(source, output, std::move(dropValue), options);
}

ConnectionId Wiring::connect(Ref<Spatial> source, std::string_view output, std::function<void(const Value&)> function,
                             const ConnectOptions& options) {
  if (!function) fail("connect() was given no function");
  Route route{source};
  mustSucceed(takeOutput(events_, route, output));
  return connectFunction(source, EventQueue::outputOf(*route.output, *source), {}, std::move(function), options);
}

ConnectionId Wiring::connectMethod(Ref<Spatial> source, detail::OutputBase& output, Ref<Spatial> target,
                                   ValueType taken, detail::Handler handle, const detail::MethodKey& key,
                                   const ConnectOptions& options) {
  mustSucceed(checkObject(events_, target, "target"));
  Route route{source};
  route.input = EventQueue::declaredInput(classOf(*target), key);
  if (!route.input) {
    route.code = EventQueue::undeclaredInput(std::move(taken), std::move(handle));
    route.input = route.code.get();
  }
  route.inputName = route.input->name;
  return connectChecked(events_, output, std::move(route), target, options);
}

// A lambda is delivered to its owner, and so ends with it. With no owner, the root stands in.
ConnectionId Wiring::connectFunction(Ref<Spatial> source, detail::OutputBase& output, ValueType taken,
                                     std::function<void(const Value&)> function, const ConnectOptions& options) {
  Route route{source};
  route.code = EventQueue::undeclaredInput(
      std::move(taken), [function = std::move(function)](Spatial&, const Value& value) { function(value); });
  route.input = route.code.get();
  route.toLambda = true;
  const bool owned = options.owner != Ref<Spatial>();
  return connectChecked(events_, output, std::move(route),
                        owned ? options.owner : events_.graph().object(detail::kRootSlot), options);
}

void Wiring::disconnect(ConnectionId id) { events_.disconnect(id); }
void Wiring::cancelDeliveries(ConnectionId id) { events_.cancel(id); }
void Wiring::cancelDeliveries(Ref<Spatial> source) { events_.cancelFrom(source); }
std::vector<Connection> Wiring::connections(Ref<Spatial> source) const { return events_.connections(source); }

Result<void> Wiring::send(const Target& target, std::string_view input, const Value& value,
                          const SendOptions& options) {
  Route route{options.caller};
  Result<void> step = takeOptions(route, {.delay = options.delay, .parameter = value});
  if (step) step = takeTarget(events_, route, target);
  if (!step) return step;
  if (step = takeInput(route, input, {}); !step) {
    // As with what an output carries, an input that takes nothing lets a value pass.
    route.parameter = {};
    if (!takeInput(route, input, {})) return step;
    route.parameter = value;
  }
  events_.send(std::move(route), options.activator);
  return {};
}

Ref<Spatial> Wiring::caller() const { return events_.caller(); }
Ref<Spatial> Wiring::activator() const { return events_.activator(); }
std::vector<Delivery> Wiring::waitingDeliveries() const { return events_.waiting(); }

}  // namespace tercet
