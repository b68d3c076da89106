#include "render/effects/object_values.h"

#include <utility>

namespace tercet::detail {

void ObjectValues::set(std::uint32_t slot, std::span<const Vec4> rows) {
  std::uint32_t& place = places_.edit(slot);
  if (rows.empty()) {
    if (place != kNone) values_.remove(std::exchange(place, kNone));
    return;
  }
  if (place == kNone) place = values_.add();
  std::vector<Affine>& held = values_[place];
  held.assign((rows.size() + 2) / 3, Affine::identity());
  std::size_t at = 3 * held.size();
  for (const Vec4& row : rows) {
    --at;
    held[at / 3].rows[at % 3] = Float4::load(&row);
  }
}

}  // namespace tercet::detail
