#include "spatial/box_filters.h"

#include "core/bits.h"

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

std::uint64_t boxesTouching(const FrustumFilter::Lanes& planes, std::span<const std::uint32_t> ids,
                            const Column<PlacedBox>& boxes) {
  std::uint64_t touching = 0;
  for (std::size_t i = ids.size(); i-- > 0;) touching = 2 * touching + passes<true>(planes, boxes[ids[i]].box);
  return touching;
}

std::uint64_t cubesTouching(const FrustumFilter::Lanes& planes, std::span<const MovingCube> cubes, float steps) {
  const hn::CappedTag<float, 8> d;
  std::uint64_t touching = ~std::uint64_t{0};
  for (std::size_t lane = 0; lane < 6; lane += hn::Lanes(d)) {
    const auto x = hn::Load(d, planes.x + lane), y = hn::Load(d, planes.y + lane), z = hn::Load(d, planes.z + lane);
    const auto offset = hn::Load(d, planes.offset + lane),
               spread = hn::Add(hn::Add(hn::Abs(x), hn::Abs(y)), hn::Abs(z));
    std::uint64_t passed = 0;
    for (std::size_t i = 0; i < cubes.size(); ++i) {
      const MovingCube& cube = cubes[i];
      const auto term = [&](auto normal, float start, float step) HWY_ATTR {
        return hn::Mul(normal, hn::Add(hn::Set(d, start), hn::Mul(hn::Set(d, step), hn::Set(d, steps))));
      };
      const auto xy = hn::Add(term(x, cube.center.x, cube.step.x), term(y, cube.center.y, cube.step.y));
      const auto rest = hn::Add(term(z, cube.center.z, cube.step.z), hn::Mul(spread, hn::Set(d, cube.halfSide)));
      passed |= std::uint64_t{hn::AllTrue(d, hn::Ge(hn::Add(hn::Add(xy, offset), rest), hn::Zero(d)))} << i;
    }
    touching &= passed;
  }
  return touching;
}

}  // namespace tercet::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tercet::detail {

HWY_EXPORT(classifyBox);
HWY_EXPORT(boxesTouching);
HWY_EXPORT(cubesTouching);

FrustumFilter::FrustumFilter(const Frustum& frustum) {
  for (std::size_t i = 0; i < frustum.planes.size(); ++i) {
    lanes_.x[i] = frustum.planes[i].normal.x;
    lanes_.y[i] = frustum.planes[i].normal.y;
    lanes_.z[i] = frustum.planes[i].normal.z;
    lanes_.offset[i] = frustum.planes[i].offset;
  }
}

Side FrustumFilter::classify(const Aabb& box) const { return HWY_DYNAMIC_DISPATCH(classifyBox)(lanes_, box); }

std::uint64_t FrustumFilter::touching(std::span<const std::uint32_t> ids, const Column<PlacedBox>& boxes) const {
  return HWY_DYNAMIC_DISPATCH(boxesTouching)(lanes_, ids, boxes);
}

// The answers are gathered before any id is stored, so that no load has to wait to learn where a store goes.
void FrustumFilter::appendTouching(std::span<const std::uint32_t> ids, const Column<PlacedBox>& boxes,
                                   std::vector<std::uint32_t>& out) const {
  for (std::size_t first = 0; first < ids.size(); first += 64) {
    const auto run = ids.subspan(first, std::min<std::size_t>(ids.size() - first, 64));
    forEachBit(touching(run, boxes), [&](std::size_t index) { out.push_back(run[index]); });
  }
}

void FrustumFilter::appendTouching(std::span<const MovingCube> cubes, float steps,
                                   std::vector<std::uint32_t>& out) const {
  for (std::size_t first = 0; first < cubes.size(); first += 64) {
    const auto run = cubes.subspan(first, std::min<std::size_t>(cubes.size() - first, 64));
    forEachBit(HWY_DYNAMIC_DISPATCH(cubesTouching)(lanes_, run, steps),
               [&](std::size_t index) { out.push_back(run[index].id); });
  }
}

}  // namespace tercet::detail
#endif
