#pragma once

#include <tercet/core/color.h>
#include <tercet/effects/effect.h>
#include <tercet/physics/shape.h>
#include <tercet/scene/spatial.h>

#include <variant>

namespace tercet {

enum class ValueKind : std::uint8_t {
  None,
  Bool,
  Int,  // every integer type, and enums
  Float,
  String,
  Vec2,
  Vec3,
  Color,
  Rotation,  // a Quat
  Object,    // a Ref
  Mesh,
  Material,
  Effect,
  Shape,
};

namespace detail {

template <class T>
inline constexpr bool kIsRef = false;
template <class T>
inline constexpr bool kIsRef<Ref<T>> = true;

template <class T>
constexpr ValueKind kindOf() {
  if (std::is_same_v<T, bool>) return ValueKind::Bool;
  if (std::is_integral_v<T> || std::is_enum_v<T>) return ValueKind::Int;
  if (std::is_floating_point_v<T>) return ValueKind::Float;
  if (std::is_same_v<T, std::string> || std::is_same_v<T, std::string_view>) return ValueKind::String;
  if (std::is_same_v<T, Vec2>) return ValueKind::Vec2;
  if (std::is_same_v<T, Vec3>) return ValueKind::Vec3;
  if (std::is_same_v<T, Color>) return ValueKind::Color;
  if (std::is_same_v<T, Quat>) return ValueKind::Rotation;
  if (kIsRef<T>) return ValueKind::Object;
  if (std::is_same_v<T, MeshPtr>) return ValueKind::Mesh;
  if (std::is_same_v<T, MaterialPtr>) return ValueKind::Material;
  if (std::is_same_v<T, EffectPtr>) return ValueKind::Effect;
  if (std::is_same_v<T, Shape>) return ValueKind::Shape;
  return ValueKind::None;
}

// In the order of ValueKind.
using ValueStorage = std::variant<std::monostate, bool, std::int64_t, float, std::string, Vec2, Vec3, Color, Quat,
                                  Ref<Spatial>, MeshPtr, MaterialPtr, EffectPtr, Shape>;

template <class T>
using Stored = std::variant_alternative_t<static_cast<std::size_t>(kindOf<T>()), ValueStorage>;

}  // namespace detail

// The types that a property can have, an input take and an output carry.
template <class T>
concept Reflectable = (detail::kindOf<T>() != ValueKind::None);

// One value of any of those types, or none.
class Value {
 public:
  Value();
  Value(const char* text);
  template <Reflectable T>
  Value(const T& value)
      : Value(detail::kindOf<T>(), &static_cast<const detail::Stored<T>&>(detail::Stored<T>(value))) {}

  // These are out of line, so that a game does not compile the variant's.
  Value(const Value& other);
  Value(Value&& other) noexcept;
  Value& operator=(const Value& other);
  Value& operator=(Value&& other) noexcept;
  ~Value();

  ValueKind kind() const { return static_cast<ValueKind>(storage_.index()); }

  // Asking for another kind than it holds stops the program, except that an Int may be read as a float.
  // A Ref to an object that is not of the class asked for comes back empty.
  template <Reflectable T>
  T as() const {
    if constexpr (std::is_floating_point_v<T>) {
      if (kind() == ValueKind::Int) return static_cast<T>(as<std::int64_t>());
    }
    const auto& stored = *static_cast<const detail::Stored<T>*>(address(detail::kindOf<T>()));
    if constexpr (detail::kIsRef<T>) {
      return dynamic_cast<decltype(T().get())>(stored.get());
    } else {
      return static_cast<T>(stored);
    }
  }

  // For people to read, such as `2.5`, `"text"` or `(1, 0, 0)`.
  std::string text() const;

  bool operator==(const Value& other) const;

 private:
  Value(ValueKind kind, const void* stored);
  const void* address(ValueKind wanted) const;

  detail::ValueStorage storage_;
};

}  // namespace tercet
