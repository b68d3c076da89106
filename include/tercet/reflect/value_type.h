#pragma once

#include <tercet/core/result.h>
#include <tercet/reflect/value.h>

#include <limits>
#include <typeinfo>
#include <vector>

namespace tercet {

class ClassView;

// One of an enum's values, and its name.
struct Choice {
  template <class Enum>
  requires(detail::kindOf<Enum>() == ValueKind::Int) Choice(std::string_view called, Enum number)
      : name(called), value(static_cast<std::int64_t>(number)) {}

  std::string name;
  std::int64_t value;
};

namespace detail {

inline constexpr double kNoLimit = std::numeric_limits<double>::infinity();

// Tells how a class is related to others. With no object at hand, C++ tells that only to a catch clause.
struct Lineage {
  const std::type_info* type;
  bool (*includes)(const Spatial* object);
  void (*throwPointer)();
  bool (*catches)(void (*throwPointer)());
};

template <class T>
inline constexpr Lineage kLineage{&typeid(T), isA<T>, [] { throw static_cast<T*>(nullptr); },
                                  [](void (*throwPointer)()) {
                                    try {
                                      throwPointer();
                                    } catch (T*) {
                                      return true;
                                    } catch (...) {
                                    }
                                    return false;
                                  }};

}  // namespace detail

// What a property holds, an input takes or an output carries.
struct ValueType {
  ValueKind kind = ValueKind::None;
  double min = -detail::kNoLimit, max = detail::kNoLimit;  // of a number, or of each part of a vector
  bool angle = false;                                      // radians in code and in Values, degrees in level files
  std::vector<Choice> choices{};                           // an Int that has some is an enum
  const detail::Lineage* lineage = nullptr;  // not for games: accepts() tells which classes a Ref can name

  // `value` as this type, or why it cannot be. An Int does for a Float, a whole Float for an Int, and a name in any
  // letter case for an enum, which becomes its Int. Numbers must be finite and within the limits. If the kind is None,
  // every value becomes none.
  Result<Value> convert(const Value& value) const;

  // Whether an output that carries `other` may be connected to an input that takes this.
  bool accepts(const ValueType& other) const;

  // Whether a Ref of this type can name an object of that class.
  bool accepts(const ClassView& objectClass) const;

  // Such as "a number from 0 to 1". The limits of an angle are given in degrees.
  std::string text() const;
};

namespace detail {

template <class T>
ValueType valueTypeOf() {
  static_assert(std::is_void_v<T> || Reflectable<T>, "this type cannot be reflected; ValueKind lists those that can");
  ValueType type{kindOf<T>()};
  if constexpr (kIsRef<T>) {
    type.lineage = &kLineage<std::remove_cvref_t<decltype(*T().get())>>;
  } else if constexpr (std::is_enum_v<T>) {
    return valueTypeOf<std::underlying_type_t<T>>();
  } else if constexpr (kindOf<T>() == ValueKind::Int) {
    type.min = static_cast<double>(std::numeric_limits<T>::min());
    type.max = static_cast<double>(std::numeric_limits<T>::max());
  }
  return type;
}

}  // namespace detail
}  // namespace tercet
