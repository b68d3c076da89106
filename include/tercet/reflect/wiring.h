#pragma once

#include <tercet/reflect/class.h>
#include <tercet/reflect/connection.h>

namespace tercet {

namespace detail {

// Whether an input or lambda that takes `Taken` can be given what an output carries.
template <class Carried, class Taken>
constexpr bool feeds() {
  constexpr ValueKind kFrom = kindOf<Carried>(), kTo = kindOf<Taken>();
  if (std::is_void_v<Taken> || std::is_same_v<Carried, Taken>) return true;
  if (std::is_enum_v<Carried> || std::is_enum_v<Taken> || kTo == ValueKind::None) return false;
  if (kTo == ValueKind::Object) return kFrom == kTo && std::is_convertible_v<Carried, Taken>;
  return kFrom == kTo || (kFrom == ValueKind::Int && kTo == ValueKind::Float);
}

template <class Carried, class Taken>
concept Feeds = feeds<Carried, Taken>();

template <class Method, class Object>
concept InputOf = std::is_member_function_pointer_v<Method> &&
    (std::is_invocable_v<Method, Object&> || std::is_invocable_v<Method, Object&, Parameter<Method>>);

template <class Function, class Carried>
concept ListensTo = std::is_invocable_v<Function> || std::is_invocable_v<Function, Carried>;

// A parameter that the compiler has checked. If the output cannot feed the input, it may not be left out.
template <class Taken, bool MayBeLeftOut>
struct CheckedParameter {
  CheckedParameter() requires MayBeLeftOut = default;
  CheckedParameter(const char* text) requires(kindOf<Taken>() == ValueKind::String) : value(text) {}
  template <Reflectable Given>
  requires(!std::is_void_v<Taken> && Feeds<Given, Taken>) CheckedParameter(const Given& given) : value(given) {}

  Value value;
};

// ConnectOptions for the typed form.
template <class Carried, class Taken>
struct CheckedOptions {
  float delay = 0;
  int times = kEveryTime;
  CheckedParameter<Taken, Feeds<Carried, Taken>> parameter;
};
template <class Carried, class Taken>
requires Feeds<Carried, Taken>
struct CheckedOptions<Carried, Taken> {
  float delay = 0;
  int times = kEveryTime;
  CheckedParameter<Taken, true> parameter{};
};

}  // namespace detail

// The part of World that connects outputs to inputs, and delivers what they fire. See docs/entities.md.
class Wiring {
 public:
  Wiring(const Wiring&) = delete;
  Wiring& operator=(const Wiring&) = delete;

  // ---- Connecting

  // By the names that reflect() declares. A wrong name, or a value that the input cannot take, stops the program;
  // tryConnect() returns the same message.
  ConnectionId connect(Ref<Spatial> source, const Target& target, std::string_view output, std::string_view input,
                       const ConnectOptions& options = {});
  Result<ConnectionId> tryConnect(Ref<Spatial> source, const Target& target, std::string_view output,
                                  std::string_view input, const ConnectOptions& options = {});

  // By members, whose types the compiler checks: connect(lever, gate, &Switch::onPressed, &SlidingDoor::open).
  // The options are `delay`, `times` and `parameter`.
  template <class Owner, std::derived_from<Owner> Source, class Receiver, class Carried,
            detail::InputOf<Receiver> Method>
  ConnectionId connect(
      Ref<Source> source, Ref<Receiver> target, Output<Carried> Owner::*output, Method input,
      const std::type_identity_t<detail::CheckedOptions<Carried, detail::Parameter<Method>>>& options) {
    return connectMethod(source, (*source).*output, target, detail::valueTypeOf<detail::Parameter<Method>>(),
                         detail::handlerOf<Receiver>(input), detail::keyOf(input),
                         {options.delay, options.times, options.parameter.value});
  }
  template <class Owner, std::derived_from<Owner> Source, class Receiver, class Carried,
            detail::InputOf<Receiver> Method>
  ConnectionId connect(Ref<Source> source, Ref<Receiver> target, Output<Carried> Owner::*output,
                       Method input) requires detail::Feeds<Carried, detail::Parameter<Method>> {
    return connect(source, target, output, input, {});
  }

  // To a lambda that takes what the output carries, or nothing.
  template <class Owner, std::derived_from<Owner> Source, class Carried, detail::ListensTo<Carried> Function>
  ConnectionId connect(Ref<Source> source, Output<Carried> Owner::*output, Function function,
                       const ConnectOptions& options = {}) {
    using Taken = std::conditional_t<std::is_invocable_v<Function>, void, Carried>;
    auto call = [function = std::move(function)]([[maybe_unused]] const Value& value) mutable {
      if constexpr (std::is_void_v<Taken>) {
        function();
      } else {
        function(value.as<Taken>());
      }
    };
    return connectFunction(source, (*source).*output, detail::valueTypeOf<Taken>(), std::move(call), options);
  }
  ConnectionId connect(Ref<Spatial> source, std::string_view output, std::function<void()> function,
                       const ConnectOptions& options = {});
  ConnectionId connect(Ref<Spatial> source, std::string_view output, std::function<void(const Value&)> function,
                       const ConnectOptions& options = {});

  // Removes a connection, and drops its waiting deliveries.
  void disconnect(ConnectionId id);

  // Drops the waiting deliveries of a connection, or all whose caller is `source`. The connections stay.
  void cancelDeliveries(ConnectionId id);
  void cancelDeliveries(Ref<Spatial> source);

  // Those from its outputs, in the order they were made.
  std::vector<Connection> connections(Ref<Spatial> source) const;

  // ---- Delivering

  // Queues one delivery with no connection. An error is one that tryConnect() would give.
  Result<void> send(const Target& target, std::string_view input, const Value& value = {},
                    const SendOptions& options = {});

  // Of the delivery under way. Empty outside one.
  Ref<Spatial> caller() const;
  Ref<Spatial> activator() const;

  // In the order they will be made.
  std::vector<Delivery> waitingDeliveries() const;

 private:
  friend class World;
  explicit Wiring(detail::EventQueue& events) : events_(events) {}
  ~Wiring() = default;

  ConnectionId connectMethod(Ref<Spatial> source, detail::OutputBase& output, Ref<Spatial> target, ValueType taken,
                             detail::Handler handle, const detail::MethodKey& key, const ConnectOptions& options);
  ConnectionId connectFunction(Ref<Spatial> source, detail::OutputBase& output, ValueType taken,
                               std::function<void(const Value&)> function, const ConnectOptions& options);

  detail::EventQueue& events_;
};

}  // namespace tercet
