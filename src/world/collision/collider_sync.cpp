#include "world/collision/collider_sync.h"

namespace tercet::detail {

void ColliderSync::forgetChanges() { changes_.clear(); }
void ColliderSync::release(std::span<const std::uint32_t>) {}

}  // namespace tercet::detail
