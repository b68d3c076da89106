#include "spatial/box_sweep.h"

#include <array>
#include <utility>

#include "core/float4.h"

// Highway compiles this file once for each instruction set and picks one at run time.
#define HWY_DISABLED_TARGETS (HWY_AVX3 | HWY_AVX3_DL)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "spatial/box_sweep.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tercet::detail::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

HWY_INLINE std::uint32_t touching(const float* sides, std::size_t stride, std::size_t box, std::size_t first) {
  const hn::CappedTag<float, kSweepWidth> d;
  std::uint32_t lanes = 0;
  for (std::size_t lane = 0; lane < kSweepWidth; lane += hn::Lanes(d)) {
    const auto along = [&](std::size_t axis) HWY_ATTR {
      const float *low = sides + axis * stride, *high = low + 3 * stride;
      return hn::And(hn::Le(hn::LoadU(d, low + first + lane), hn::Set(d, high[box])),
                     hn::Ge(hn::LoadU(d, high + first + lane), hn::Set(d, low[box])));
    };
    std::uint8_t bits[8];
    hn::StoreMaskBits(d, hn::And(hn::And(along(0), along(1)), along(2)), bits);
    lanes |= std::uint32_t{bits[0]} << lane;
  }
  return lanes;
}

void sweepColumn(const SweptColumn& given, ScratchVector<SweepHits>& hits) {
  // Every result is written down, and the few that are not empty are picked out later. A branch on each would often
  // be mispredicted.
  const SweptColumn column = given;
  std::array<SweepHits, 512> batch;
  const auto keepHits = [&](std::size_t count) {
    const std::size_t before = hits.size();
    hits.resize(before + count);
    SweepHits* kept = hits.data() + before;
    for (const SweepHits& some : std::span(batch).first(count)) {
      *kept = some;
      kept += some.lanes != 0 ? 1 : 0;
    }
    hits.resize(static_cast<std::size_t>(kept - hits.data()));
  };

  hits.clear();
  std::size_t noted = 0;
  for (std::uint32_t box = 0; box < column.order.size(); ++box) {
    if (box < column.next.size()) prefetch(column.boxes + column.next[box]);
    const std::uint32_t reach = column.reaches[column.order[box]];
    std::uint32_t first = box + 1;
    do {
      batch[noted++] = {box, first, touching(column.sides, column.stride, box, first)};
      if (noted == batch.size()) keepHits(std::exchange(noted, 0));
    } while ((first += kSweepWidth) < reach);
  }
  keepHits(noted);
}

}  // namespace tercet::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tercet::detail {

HWY_EXPORT(sweepColumn);

void sweep(const SweptColumn& column, ScratchVector<SweepHits>& hits) {
  HWY_DYNAMIC_DISPATCH(sweepColumn)(column, hits);
}

}  // namespace tercet::detail
#endif
