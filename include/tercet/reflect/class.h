#pragma once

#include <tercet/reflect/declaring.h>

namespace tercet {

// What may be said of a property, an input or an output, besides its name.
struct MemberOptions {
  std::string_view help{};  // one line, for the class reference and the debugger
  double min = -detail::kNoLimit, max = detail::kNoLimit;
  bool angle = false;             // radians in code, degrees in level files
  bool readOnly = false;          // of a property; levels neither set nor save it, but saved games do
  bool state = false;             // the same, for inner workings: the class reference leaves it out too
  std::vector<Choice> choices{};  // an enum's names: {{"slow", Pace::Slow}, {"fast", Pace::Fast}}
};

template <class T>
class Class;

namespace detail {

template <class T>
concept DeclaresItself = requires(Class<T>& c) {
  T::reflect(c);
};

template <class T, auto Declare = &T::reflect, bool BuiltIn = false>
struct Listed {
  static void declare(ClassBuilder& builder) {
    Class<T> c(builder);
    Declare(c);
  }
  static inline const ClassEntry entry{kLineage<T>, factoryOf<T>(), declare, BuiltIn};
};

}  // namespace detail

// Makes sure that levels can name T. That needs no call, unless T's reflect() is in a static library's file which
// nothing else uses. The work is done by compiling the call, so it may stand anywhere.
template <class T>
void addClass() {
  if constexpr (detail::DeclaresItself<T>) static_cast<void>(&detail::Listed<T>::entry);
}

// What a class's public `static void reflect(Class<T>& c)` is given. The class has all that its bases declare too.
template <class T>
class Class {
 public:
  explicit Class(detail::ClassBuilder& builder) : builder_(builder) {}

  // Its name in level files. Without one, SpikeTrap is "spike_trap".
  Class& name(std::string_view name) {
    builder().setName(name);
    return *this;
  }

  Class& help(std::string_view help) {
    builder().setHelp(help);
    return *this;
  }

  // A data member; or a getter, which makes it read-only. A getter is a member function or takes a `const T&`.
  template <std::invocable<const T&> Get>
  Class& property(std::string_view name, Get get, const MemberOptions& options = {}) {
    detail::Setter set;
    if constexpr (requires(T & object) { object.*get = Held<Get>(); }) {
      static_assert(!std::is_same_v<Held<Get>, std::string_view>, "a std::string_view cannot keep what it is set to");
      set = [get](Spatial& object, const Value& value) {
        static_cast<T&>(object).*get = value.as<Held<Get>>();
        return Result<void>();
      };
    }
    builder().addProperty(name, detail::valueTypeOf<Held<Get>>(), options, getter(get), std::move(set));
    return *this;
  }

  // The setter is a member function or takes a `T&` first. It may refuse a value by returning a Result<void>.
  template <std::invocable<const T&> Get, class Set>
  requires(!std::is_same_v<Set, MemberOptions>) Class& property(std::string_view name, Get get, Set set,
                                                                const MemberOptions& options = {}) {
    const auto setter = [set](Spatial& object, const Value& value) -> Result<void> {
      if constexpr (std::is_same_v<std::invoke_result_t<Set, T&, Held<Get>>, Result<void>>) {
        return std::invoke(set, static_cast<T&>(object), value.as<Held<Get>>());
      } else {
        std::invoke(set, static_cast<T&>(object), value.as<Held<Get>>());
        return {};
      }
    };
    builder().addProperty(name, detail::valueTypeOf<Held<Get>>(), options, getter(get), setter);
    return *this;
  }

  // A member function with one parameter or none, or a lambda that takes a `T&` before it.
  template <class Function>
  Class& input(std::string_view name, Function function, const MemberOptions& options = {}) {
    builder().addInput(name, detail::valueTypeOf<detail::Parameter<Function>>(), options,
                       detail::handlerOf<T>(function), detail::keyOf(function));
    return *this;
  }

  template <class Carried, class Owner>
  Class& output(std::string_view name, Output<Carried> Owner::*member, const MemberOptions& options = {}) {
    builder().addOutput(name, detail::valueTypeOf<Carried>(), options,
                        [member](Spatial& object) -> detail::OutputBase& { return static_cast<T&>(object).*member; });
    return *this;
  }

 private:
  template <class Get>
  using Held = std::remove_cvref_t<std::invoke_result_t<Get, const T&>>;

  template <class Get>
  static detail::Getter getter(Get get) {
    return [get](const Spatial& object) { return Value(std::invoke(get, static_cast<const T&>(object))); };
  }

  // Compiling any use of this class is what lists T.
  detail::ClassBuilder& builder() {
    addClass<T>();
    return builder_;
  }

  detail::ClassBuilder& builder_;
};

}  // namespace tercet
