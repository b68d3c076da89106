#pragma once

#include <map>

#include "levels/spare_world.h"
#include "levels/values.h"

namespace tercet::detail {

// What the properties of a new object hold, for documents about its class.
class ClassDefaults {
 public:
  explicit ClassDefaults(World& world) : spare_(world) {}

  // Null for an asset or an object. A class that cannot be made is spoken for by a subclass that can.
  JsonValue of(const ClassView& view, const PropertyView& property) {
    const Ref<Spatial> object = sample(view);
    if (!object || property.type.kind >= ValueKind::Object) return {};
    const Result<Value> value = property.type.convert(property.get(*object));
    AssetWriter unused(spare_.world(), {});
    return value ? writeValue(value.value(), property.type, unused) : JsonValue();
  }

  Ref<Spatial> sample(const ClassView& view) {
    Ref<Spatial>& object = samples_[&view];
    if (!object) object = spare_.make(view);
    for (const ClassView* other : allClasses()) {
      if (!object && other->isA(view)) object = spare_.make(*other);
    }
    return object;
  }

 private:
  SpareWorld spare_;
  std::map<const ClassView*, Ref<Spatial>> samples_;
};

}  // namespace tercet::detail
