// Finding the objects that edits name, and putting them in their place in the tree.
#pragma once

#include <tercet/world/world.h>

#include <unordered_map>

#include "edits/edit.h"

namespace tercet::detail {

// Knows which objects have been made in the place of deleted ones.
class Successors {
 public:
  explicit Successors(World& world) : world_(world) {}

  World& world() const { return world_; }

  void add(const Ref<Spatial>& old, const Ref<Spatial>& successor) { next_[old] = successor; }

  // Empty if it and all its successors are gone.
  Ref<Spatial> follow(const Ref<Spatial>& object) const;
  Ref<Spatial> find(ObjectId id) const;

  // The same with an error for the user, in which `role` is such as "object" or "parent".
  Result<Ref<Spatial>> require(const Ref<Spatial>& object, std::string_view role = "object") const;
  Result<Ref<Spatial>> require(ObjectId id, std::string_view role = "object") const { return require(find(id), role); }

 private:
  World& world_;
  std::unordered_map<Ref<Spatial>, Ref<Spatial>> next_;
};

// A Value that remembers the object it names after that has gone.
struct KeptValue {
  KeptValue() = default;
  explicit KeptValue(const Value& given)
      : value(given), object(given.kind() == ValueKind::Object ? given.as<Ref<Spatial>>() : nullptr) {}

  Value now(const Successors& successors) const {
    return value.kind() == ValueKind::Object ? Value(successors.follow(object)) : value;
  }

  Value value;
  Ref<Spatial> object;
};

// `"gate"`, or the name of its class.
std::string shortLabel(const Spatial& object);

bool isAtOrBelow(const Spatial& object, const Spatial& top);

// The next that is alive; empty for the last.
Ref<Spatial> nextSiblingOf(const Spatial& object);

// It goes last if `sibling` is not one of its siblings. This costs a step for each that comes after it.
void placeBefore(const Spatial& object, const Ref<Spatial>& sibling);

// With no check, since an object keeps those that its present effect does not take.
void replaceParameters(Geometry& object, const ParameterValues& values);

}  // namespace tercet::detail
