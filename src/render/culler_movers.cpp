// The matrices of the moving objects that a partition has found.
#include <algorithm>

#include "render/culler.h"

namespace tercet::detail {

// Gives each an item and a passing matrix. The item's batch is kNone if the object is not a plain one in motion.
void Culler::compose(std::span<const Found> found, Space parent, DrawList::Item* items,
                     std::uint32_t firstInstance) const {
  constexpr std::uint32_t kNotPlain = kNeedsVisit | RenderScene::kOwnValues;
  const MovingPoses& poses = scene_.poses();
  Affine* const matrices = instances_.passing(firstInstance);
  const bool inWorld = parent.world.isIdentity();
  const float phase = view_.phase;
  for (std::size_t first = 0; first < found.size(); first += 4) {
    const std::size_t count = std::min<std::size_t>(found.size() - first, 4);
    int moving = parent.changing ? 15 : 0;
    if (first + kLookAhead + 4 <= found.size()) {
      for (const Found& coming : found.subspan(first + kLookAhead, 4)) poses.prefetch(coming.slot);
    }
    if (const Found* four = &found[first]; count == 4) {
      moving |= poses.posesAt({four[0].slot, four[1].slot, four[2].slot, four[3].slot}, phase, matrices + first);
    } else {
      std::array<Affine, 4> spare;
      moving |=
          poses.posesAt({four[0].slot, four[count / 2].slot, four[count - 1].slot, four[0].slot}, phase, spare.data());
      std::copy_n(spare.begin(), count, matrices + first);
    }
    for (std::size_t i = first; i < first + count; ++i, moving >>= 1) {
      const auto [slot, look, flags] = found[i];
      if ((flags & kNotPlain) || !(moving & 1)) {
        items[i].batch = kNone;
        continue;
      }
      Affine& matrix = matrices[i];
      const bool flipped = (flags & RenderScene::kScaled) && matrix.scale(poses.scaleAt(slot, phase));
      if (!inWorld) matrix = parent.world * matrix;
      std::uint32_t level = 0;
      if (flags & RenderScene::kDetailed)
        level = levelOf(look, matrix.origin(), scene_.shape(look).extent.reach * matrix.largestScale());
      items[i] = {Batch::of(look, flipped != parent.mirrored, level), firstInstance + static_cast<std::uint32_t>(i)};
    }
  }
}

// Composes the plain objects in motion among `others_`, and visits the rest.
void Culler::composeMovers(const Space& space) {
  const std::size_t firstItem = list_->items.size();
  const std::uint32_t firstInstance = instances_.addPassing(others_.size());
  list_->items.resize(firstItem + others_.size());
  jobs_.forRanges(others_.size(), [&](std::size_t begin, std::size_t end) {
    compose(std::span(others_).subspan(begin, end - begin), space, list_->items.data() + firstItem + begin,
            firstInstance + static_cast<std::uint32_t>(begin));
  });

  // Close the gaps that the rest have left.
  std::size_t composed = 0, rest = 0;
  for (std::size_t i = 0; i < others_.size(); ++i) {
    const std::uint32_t batch = list_->items[firstItem + i].batch;
    if (batch == kNone) {
      others_[rest++] = others_[i];
    } else if (composed++ != i) {
      const std::uint32_t instance = firstInstance + static_cast<std::uint32_t>(composed - 1);
      *instances_.passing(instance) = instances_.passing(firstInstance)[i];
      list_->items[firstItem + composed - 1] = {batch, instance};
    }
  }
  list_->items.resize(firstItem + composed);
  instances_.returnPassing(rest);
  for (std::size_t i = 0; i < rest; ++i) {
    if (i + kLookAhead < rest) scene_.poses().prefetch(others_[i + kLookAhead].slot);
    visit(others_[i].slot, space, true);
  }
}

}  // namespace tercet::detail
