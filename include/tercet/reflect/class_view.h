// What classes have declared, for level files, tools and the debugger. All names match in any letter case.
// Views never change, and last as long as the program.
#pragma once

#include <tercet/reflect/output.h>
#include <tercet/reflect/value_type.h>
#include <tercet/scene/spawning.h>

#include <span>

namespace tercet {

namespace detail {

class ClassBuilder;
class ClassRegistry;
struct Unchecked;

using Getter = std::function<Value(const Spatial& object)>;
using Setter = std::function<Result<void>(Spatial& object, const Value& value)>;
using Handler = std::function<void(Spatial& object, const Value& value)>;
using OutputFinder = std::function<OutputBase&(Spatial& object)>;

// The type and bytes of a pointer to a member function. It gives a typed connection its input's name.
struct MethodKey {
  const std::type_info* type = nullptr;
  std::string bytes{};
};

// How to make an object of a class that is known only at run time.
struct Factory {
  ClassInfo info{};
  Spatial* (*construct)(void* memory) = nullptr;  // null if the class has no public default constructor
  bool hearsContacts = false;
};

}  // namespace detail

struct MemberView {
  std::string name{}, help{};
  ValueType type{};
  const ClassView* owner = nullptr;  // the class that declared it
};

// Using one with an object of another class stops the program.
class PropertyView : public MemberView {
 public:
  bool readOnly() const { return readOnly_; }

  // Whether it is one of the class's inner workings, which are read-only.
  bool state() const { return state_; }

  // An enum gives its name, if its value has one.
  Value get(const Spatial& object) const;

  // After an error, the object is as it was. See ValueType::convert().
  Result<void> set(Spatial& object, const Value& value) const;

 private:
  friend class detail::ClassBuilder;
  friend struct detail::Unchecked;
  detail::Getter get_;
  detail::Setter set_;
  bool readOnly_ = false, state_ = false;
};

// World::send() fires one.
class InputView : public MemberView {
 private:
  friend class detail::ClassBuilder;
  friend class detail::EventQueue;
  detail::Handler handle_;
  detail::MethodKey key_;
};

class OutputView : public MemberView {
 private:
  friend class detail::ClassBuilder;
  friend class detail::EventQueue;
  detail::OutputFinder find_;
};

class ClassView {
 public:
  // A built-in class whose name a game's class has taken is called "tercet.<name>".
  const std::string& name() const { return name_; }
  const std::string& help() const { return help_; }
  bool builtIn() const { return builtIn_; }

  // The nearest class above it that has declared itself. Null for "spatial".
  const ClassView* base() const { return base_; }
  bool isA(const ClassView& other) const;

  // Whether World::spawnClass() can make one: it has a public default constructor.
  bool spawnable() const { return factory_.construct != nullptr; }

  // In the order of declaring, a base's first. One declared again takes the place of the base's.
  // Where properties depend on each other, as a camera's do, this is the order to set them in.
  std::span<const PropertyView> properties() const { return properties_; }
  std::span<const InputView> inputs() const { return inputs_; }
  std::span<const OutputView> outputs() const { return outputs_; }

  // Null if there is none.
  const PropertyView* property(std::string_view name) const;
  const InputView* input(std::string_view name) const;
  const OutputView* output(std::string_view name) const;

 private:
  friend class World;
  friend struct ValueType;
  friend class PropertyView;
  friend class detail::ClassBuilder;
  friend class detail::ClassRegistry;
  friend struct detail::Unchecked;

  std::string name_, help_;
  bool builtIn_ = false;
  const ClassView* base_ = nullptr;
  const detail::Lineage* lineage_ = nullptr;
  detail::Factory factory_;
  std::vector<PropertyView> properties_;
  std::vector<InputView> inputs_;
  std::vector<OutputView> outputs_;
};

// Every class in the program that has declared itself, in the order of their names.
std::span<const ClassView* const> allClasses();

// The error for an unknown name gives the nearest right one.
Result<const ClassView*> findClass(std::string_view name);

// The object's own class or, if that has no reflect(), the nearest above it that has.
const ClassView& classOf(const Spatial& object);

// Their errors name the object, and the nearest right name.
Result<Value> getProperty(const Spatial& object, std::string_view name);
Result<void> setProperty(Spatial& object, std::string_view name, const Value& value);

}  // namespace tercet
