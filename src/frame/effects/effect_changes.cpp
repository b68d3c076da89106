#include "frame/effects/effect_changes.h"

#include <algorithm>

namespace tercet::detail {

void EffectChanges::clear() {
  objects.clear();
  rows.clear();
  semantics.clear();
  placed_ = 0;
}

void EffectChanges::merge(const EffectChanges& latest) {
  for (; placed_ < objects.size(); ++placed_)
    places_.edit(objects[placed_].slot) = {placed_, objects[placed_].rowCount};
  for (const Object& object : latest.objects) put(object.slot, latest.rowsOf(object));
  placed_ = static_cast<std::uint32_t>(objects.size());

  for (const Semantic& semantic : latest.semantics) {
    const auto old = std::ranges::find(semantics, semantic.number, &Semantic::number);
    if (old == semantics.end()) {
      semantics.push_back(semantic);
    } else {
      *old = semantic;
    }
  }
}

// Rows go where the slot's last ones were if they fit, so that a long wait does not pile them up.
void EffectChanges::put(std::uint32_t slot, std::span<const Vec4> fresh) {
  Place& place = places_.edit(slot);
  if (place.index >= objects.size() || objects[place.index].slot != slot) {
    place = {static_cast<std::uint32_t>(objects.size()), 0};
    objects.push_back({slot, 0, 0});
  }
  Object& object = objects[place.index];
  object.rowCount = static_cast<std::uint32_t>(fresh.size());
  if (object.rowCount > place.room) {
    object.firstRow = static_cast<std::uint32_t>(rows.size());
    place.room = object.rowCount;
    rows.resize(rows.size() + fresh.size());
  }
  std::ranges::copy(fresh, rows.begin() + object.firstRow);
}

}  // namespace tercet::detail
