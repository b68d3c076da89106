#include "debugger/graphs/collider_lines.h"

#include "frame/reports/line_colors.h"
#include "spatial/box_filters.h"

namespace tercet::detail {

std::vector<LineVertex> ColliderLines::make(const Colliders& colliders, Vec3 eye, const Frustum& frustum,
                                            std::size_t limit) {
  readOn(colliders, eye, frustum, limit);
  const Color solid = Color::srgb(kSolidColor), trigger = Color::srgb(kTriggerColor);
  std::vector<LineVertex> lines;
  shown_ = 0;
  more_ = false;
  for (const Candidate& candidate : chosen_) {
    if (!colliders.has(candidate.id) || colliders.bounds(candidate.id).empty()) continue;
    if (shown_ == limit || lines.size() >= 2 * kMostLines) {
      more_ = true;
      break;
    }
    const Color color = colliders.traits(candidate.id).trigger ? trigger : solid;
    more_ |= !outlines_.add(colliders.placed(candidate.id), eye, color, lines);
    ++shown_;
  }
  return lines;
}

void ColliderLines::readOn(const Colliders& colliders, Vec3 eye, const Frustum& frustum, std::size_t limit) {
  const FrustumFilter filter(frustum);
  for (const std::size_t end = std::min(next_ + kReadInFrame, colliders.count()); next_ < end; ++next_) {
    const Colliders::Found found = colliders.found(static_cast<std::uint32_t>(next_));
    if (found.bounds.empty() || filter.classify(found.bounds) == Side::Outside) continue;
    candidates_.push_back({glm::distance(eye, glm::clamp(eye, found.bounds.min, found.bounds.max)), found.id});
  }

  // One beyond the limit shows that there are more.
  if (candidates_.size() > limit + 1) {
    std::ranges::nth_element(candidates_, candidates_.begin() + static_cast<std::ptrdiff_t>(limit), {},
                             &Candidate::distance);
    candidates_.resize(limit + 1);
  }
  if (next_ < colliders.count()) return;
  std::ranges::sort(candidates_, {}, &Candidate::distance);
  chosen_.swap(candidates_);
  candidates_.clear();
  next_ = 0;
}

}  // namespace tercet::detail
