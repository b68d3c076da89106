#pragma once

#include <tercet/scene/spatial.h>

#include <span>
#include <vector>

namespace tercet::detail {

// The objects that the user has chosen. An edit may destroy one at any time, so test each Ref.
class Selection {
 public:
  // The one chosen last, which the inspector shows. It may be empty.
  Ref<Spatial> primary() const { return objects_.empty() ? nullptr : objects_.back(); }
  std::span<const Ref<Spatial>> all() const { return objects_; }
  bool contains(Ref<Spatial> object) const;

  // Those that are not below another of them, and not the root: what a move, a copy or a deletion acts on.
  std::vector<Ref<Spatial>> tops() const;

  // The scene tree scrolls to the object.
  void select(Ref<Spatial> object);
  void toggle(Ref<Spatial> object);
  void clear() { select(nullptr); }
  void dropDestroyed();

  // It grows with every change.
  std::uint64_t version() const { return version_; }

 private:
  std::vector<Ref<Spatial>> objects_;
  std::uint64_t version_ = 0;
};

}  // namespace tercet::detail
