// The part of Class<T> that does not depend on the class. Nothing here is for games to use.
#pragma once

#include <tercet/reflect/class_view.h>

#include <new>

namespace tercet {

class WorldObject;
struct MemberOptions;

namespace detail {

class ClassBuilder {
 public:
  explicit ClassBuilder(ClassView& view) : view_(view) {}

  void setName(std::string_view name);
  void setHelp(std::string_view help);
  void addProperty(std::string_view name, ValueType type, const MemberOptions& options, Getter get, Setter set);
  void addInput(std::string_view name, ValueType type, const MemberOptions& options, Handler handle, MethodKey key);
  void addOutput(std::string_view name, ValueType type, const MemberOptions& options, OutputFinder find);

 private:
  ClassView& view_;
};

// Constructing one puts a class on the program's list. That is done before main(), and the list is constant after.
struct ClassEntry {
  ClassEntry(const Lineage& classLineage, const Factory& classFactory, void (*declareClass)(ClassBuilder&),
             bool isBuiltIn) noexcept;

  const Lineage& lineage;
  Factory factory;
  void (*declare)(ClassBuilder& builder);
  bool builtIn;
  const ClassEntry* next;
};

template <class T>
constexpr bool hearsContacts();

template <class T>
Factory factoryOf() {
  Factory factory{classInfo<T>()};
  if constexpr (std::is_default_constructible_v<T>) {
    factory.construct = [](void* memory) -> Spatial* { return ::new (memory) T(); };
    if constexpr (std::is_base_of_v<WorldObject, T>) factory.hearsContacts = hearsContacts<T>();
  }
  return factory;
}

// The parameter, or void, of a member function or of a lambda whose first parameter is the object.
template <class Function>
struct ParameterOf {};
template <class Return, class Owner>
struct ParameterOf<Return (Owner::*)()> {
  using Type = void;
};
template <class Return, class Owner, class Parameter>
struct ParameterOf<Return (Owner::*)(Parameter)> {
  using Type = std::remove_cvref_t<Parameter>;
};
template <class Return, class Owner, class... Parameters>
struct ParameterOf<Return (Owner::*)(Parameters...) const> : ParameterOf<Return (Owner::*)(Parameters...)> {};
template <class Return, class Owner, class... Parameters>
struct ParameterOf<Return (Owner::*)(Parameters...) noexcept> : ParameterOf<Return (Owner::*)(Parameters...)> {};
template <class Return, class Owner, class... Parameters>
struct ParameterOf<Return (Owner::*)(Parameters...) const noexcept> : ParameterOf<Return (Owner::*)(Parameters...)> {};

template <class Return, class Lambda, class Object, class... Parameters>
auto withoutObject(Return (Lambda::*)(Object, Parameters...) const) -> Return (Lambda::*)(Parameters...);
template <class Return, class Object, class... Parameters>
struct ParameterOf<Return (*)(Object, Parameters...)> : ParameterOf<Return (ClassBuilder::*)(Parameters...)> {};
template <class Lambda>
requires std::is_class_v<Lambda>
struct ParameterOf<Lambda> : ParameterOf<decltype(withoutObject(&Lambda::operator()))> {
};

template <class Function>
using Parameter = typename ParameterOf<Function>::Type;

template <class T, class Function>
Handler handlerOf(Function function) {
  return [function](Spatial& object, [[maybe_unused]] const Value& value) {
    if constexpr (std::is_void_v<Parameter<Function>>) {
      std::invoke(function, static_cast<T&>(object));
    } else {
      std::invoke(function, static_cast<T&>(object), value.as<Parameter<Function>>());
    }
  };
}

template <class Function>
MethodKey keyOf([[maybe_unused]] const Function& function) {
  if constexpr (std::is_member_function_pointer_v<Function>) {
    return {&typeid(Function), std::string(reinterpret_cast<const char*>(&function), sizeof(function))};
  } else {
    return {};
  }
}

}  // namespace detail
}  // namespace tercet
