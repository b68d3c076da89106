#pragma once

#include "core/slab.h"
#include "core/slots.h"
#include "frame/effects/effect_changes.h"
#include "render/affine.h"

namespace tercet::detail {

// The render thread's copy of the parameters that objects have set, ready to go before their matrices in the
// InstanceTable. So only what is seen reaches the device, and an object with none has nothing here or there.
class ObjectValues {
 public:
  void set(std::uint32_t slot, std::span<const Vec4> rows);

  std::span<const Affine> of(std::uint32_t slot) const { return values_[places_[slot]]; }

 private:
  SparseColumn<std::uint32_t> places_{kNone};
  Slab<std::vector<Affine>> values_;
};

}  // namespace tercet::detail
