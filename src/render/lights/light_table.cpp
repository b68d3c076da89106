#include "render/lights/light_table.h"

#include <algorithm>

namespace tercet::detail {

void LightTable::apply(const LightRecord& record) {
  store(record);
  list(record);
  bound(record);
}

void LightTable::store(const LightRecord& record) {
  std::uint32_t& place = places_.edit(record.slot);
  if (place == kNone) {
    place = static_cast<std::uint32_t>(records_.size());
    records_.emplace_back();
  }
  records_[place] = record;
  if (record.kind != LightKind::None) return;
  records_[place] = records_.back();
  places_.edit(records_.back().slot) = place;
  records_.pop_back();
  place = kNone;
}

void LightTable::list(const LightRecord& record) {
  const auto at = std::ranges::lower_bound(globals_, record.slot);
  const bool listed = at != globals_.end() && *at == record.slot;
  const bool global = record.kind != LightKind::None && !record.local();
  if (global && !listed) globals_.insert(at, record.slot);
  if (listed && !global) globals_.erase(at);
}

// The slot of a light that has gone may hold another object by now, with an extent that is not ours to take away.
void LightTable::bound(const LightRecord& record) {
  const bool bounded = (scene_.object(record.slot).flags & RenderScene::kLight) != 0;
  if (!record.local()) {
    if (bounded) scene_.setOwnExtent(record.slot, std::nullopt);
  } else if (!bounded || scene_.extent(record.slot).reach != record.range) {
    scene_.setOwnExtent(record.slot, RenderScene::Extent{Aabb::around(Vec3(0), Vec3(record.range)), record.range},
                        true);
  }
}

}  // namespace tercet::detail
