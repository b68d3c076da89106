#pragma once

#include <tercet/physics/collider.h>

#include <map>
#include <tuple>

#include "core/slab.h"

namespace tercet::detail {

// A Collider without its shape.
struct ColliderTraits {
  CollisionLayers layers = 0, mask = 0;
  float friction = 0, bounce = 0;
  bool trigger = false;

  static ColliderTraits of(const Collider& collider) {
    return {collider.layers, collider.mask, collider.friction, collider.bounce, collider.trigger};
  }
  bool meets(const ColliderTraits& other) const { return (layers & other.mask) != 0 && (other.layers & mask) != 0; }

  bool operator<(const ColliderTraits& other) const { return tied() < other.tied(); }

 private:
  std::tuple<CollisionLayers, CollisionLayers, float, float, bool> tied() const {
    return {layers, mask, friction, bounce, trigger};
  }
};

// Most colliders have the same traits as many others. Kept once each, they stay in the cache.
class TraitsTable {
 public:
  std::uint32_t acquire(const ColliderTraits& traits) {
    const auto [found, added] = numbers_.try_emplace(traits);
    if (added) found->second = rows_.add({traits, 0});
    ++rows_[found->second].users;
    return found->second;
  }

  void release(std::uint32_t number) {
    if (--rows_[number].users != 0) return;
    numbers_.erase(rows_[number].traits);
    rows_.remove(number);
  }

  const ColliderTraits& operator[](std::uint32_t number) const { return rows_[number].traits; }

 private:
  struct Row {
    ColliderTraits traits;
    std::uint32_t users = 0;
  };
  Slab<Row> rows_;
  std::map<ColliderTraits, std::uint32_t> numbers_;
};

}  // namespace tercet::detail
