#include "spatial/box_filters.h"

#include <bit>

// Highway compiles this file once for each instruction set and picks one at run time. Eight lanes are enough.
#define HWY_DISABLED_TARGETS (HWY_AVX3 | HWY_AVX3_DL)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "spatial/box_filters.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tercet::detail::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Whether every plane has on its inside the box's deepest corner, or with `Deepest` false its least deep.
template <bool Deepest>
HWY_INLINE bool passes(const FrustumFilter::Lanes& planes, const Aabb& box) {
  const hn::CappedTag<float, 8> d;
  bool passed = true;
  for (std::size_t i = 0; i < 6; i += hn::Lanes(d)) {
    const auto term = [&](const float* normal, float low, float high) HWY_ATTR {
      const auto a = hn::Mul(hn::Load(d, normal + i), hn::Set(d, low));
      const auto b = hn::Mul(hn::Load(d, normal + i), hn::Set(d, high));
      return Deepest ? hn::Max(a, b) : hn::Min(a, b);
    };
    const auto xy = hn::Add(term(planes.x, box.min.x, box.max.x), term(planes.y, box.min.y, box.max.y));
    const auto distance = hn::Add(hn::Add(xy, term(planes.z, box.min.z, box.max.z)), hn::Load(d, planes.offset + i));
    passed &= hn::AllTrue(d, hn::Ge(distance, hn::Zero(d)));
  }
  return passed;
}

Side classifyBox(const FrustumFilter::Lanes& planes, const Aabb& box) {
  return static_cast<Side>(int{passes<true>(planes, box)} + int{passes<false>(planes, box)});
}

std::size_t keepTouching(const FrustumFilter::Lanes& planes, std::span<const std::uint32_t> ids,
                         const Column<PlacedBox>& boxes, std::uint32_t* HWY_RESTRICT out) {
  // The answers are gathered before any id is stored, so that no load has to wait to learn where a store goes.
  std::size_t count = 0;
  for (; !ids.empty(); ids = ids.subspan(std::min<std::size_t>(ids.size(), 64))) {
    std::uint64_t touching = 0;
    for (std::size_t i = std::min<std::size_t>(ids.size(), 64); i-- > 0;) {
      touching = 2 * touching + passes<true>(planes, boxes[ids[i]].box);
    }
    for (; touching != 0; touching &= touching - 1)
      out[count++] = ids[static_cast<std::size_t>(std::countr_zero(touching))];
  }
  return count;
}

}  // namespace tercet::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tercet::detail {

HWY_EXPORT(classifyBox);
HWY_EXPORT(keepTouching);

FrustumFilter::FrustumFilter(const Frustum& frustum) {
  for (std::size_t i = 0; i < frustum.planes.size(); ++i) {
    lanes_.x[i] = frustum.planes[i].normal.x;
    lanes_.y[i] = frustum.planes[i].normal.y;
    lanes_.z[i] = frustum.planes[i].normal.z;
    lanes_.offset[i] = frustum.planes[i].offset;
  }
}

Side FrustumFilter::classify(const Aabb& box) const { return HWY_DYNAMIC_DISPATCH(classifyBox)(lanes_, box); }

void FrustumFilter::appendTouching(std::span<const std::uint32_t> ids, const Column<PlacedBox>& boxes,
                                   std::vector<std::uint32_t>& out) const {
  const std::size_t start = out.size();
  out.resize(start + ids.size());
  out.resize(start + HWY_DYNAMIC_DISPATCH(keepTouching)(lanes_, ids, boxes, out.data() + start));
}

}  // namespace tercet::detail
#endif
