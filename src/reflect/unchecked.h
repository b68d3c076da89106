#pragma once

#include <tercet/reflect/class_view.h>

namespace tercet::detail {

// What saved games need of views. The object must be of the property's class, and a value of its kind.
struct Unchecked {
  static Value get(const PropertyView& property, const Spatial& object) { return property.get_(object); }

  // A read-only property may have a setter too.
  static bool settable(const PropertyView& property) { return property.set_ != nullptr; }
  static Result<void> set(const PropertyView& property, Spatial& object, const Value& value) {
    return property.set_(object, value);
  }

  static const std::type_info& typeOf(const ClassView& view) { return *view.lineage_->type; }
};

}  // namespace tercet::detail
