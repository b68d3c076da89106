// The commonest change, which needs no new extent: the first move in a tick of a child of the root, with no turn.
// Each touches only its own collider, so long lists of them are shared among threads.
#include "world/collision/collider_sync.h"

namespace tercet::detail {

void ColliderSync::followSlides(std::span<const std::uint32_t> slots) {
  constexpr std::size_t kSlotsForEachRun = 8192;
  const std::size_t first = changes_.size();
  const std::size_t runCount = (slots.size() + kSlotsForEachRun - 1) / kSlotsForEachRun;
  if (runs_.size() < runCount) runs_.resize(runCount);
  for (Run& run : runs_) run.others.clear();
  changes_.resize(first + slots.size());
  jobs_->forTasks(runCount, [&](std::size_t i) {
    const std::size_t begin = i * kSlotsForEachRun;
    slideRun(runs_[i], slots.subspan(begin, std::min(kSlotsForEachRun, slots.size() - begin)), first + begin);
  });

  // Close the gaps between the runs' changes.
  std::size_t end = first;
  for (const Run& run : std::span(runs_).first(runCount)) {
    for (std::size_t from = run.firstChange, to = end; to != from && from < run.endChange; ++from, ++to) {
      changes_[to] = changes_[from];
      marks_.edit(changes_[to].slot).change = static_cast<std::uint32_t>(to);
    }
    end += run.endChange - run.firstChange;
    for (const std::uint32_t slot : run.unfinished) colliders_.finishSlide(slot);
  }
  changes_.resize(end);
}

void ColliderSync::slideRun(Run& run, std::span<const std::uint32_t> slots, std::size_t firstChange) {
  constexpr std::size_t kAhead = 16;
  run.unfinished.clear();
  std::size_t next = firstChange;
  for (std::size_t i = 0; i < slots.size(); ++i) {
    if (i + kAhead < slots.size()) colliders_.prefetchSlide(slots[i + kAhead]);
    const std::uint32_t slot = slots[i];
    const Transforms::Pose& now = graph_.transforms.markSeen(slot);
    std::optional<Colliders::Slider> collider = colliders_.slider(slot);
    if (!collider) {
      if (marks_[slot].leadsToColliders || (now.changes & Transforms::kCut)) run.others.push_back(slot);
      continue;
    }
    Marks& marks = marks_.edit(slot);  // its page exists, since the collider was once new
    const Transform& before = collider->pose();
    if (marks.leadsToColliders || marks.changedIn == round_ || rootMoved_ ||
        (now.changes & (Transforms::kCut | Transforms::kScaleSet)) != 0 || graph_.hierarchy.parent(slot) != kRootSlot ||
        lanesDiffering(Float4::load(&now.rotation), Float4::load(&before.rotation)) != 0) {
      run.others.push_back(slot);
      continue;
    }
    if (now.position == before.position) continue;

    // Field by field: one that is put together first and then copied stalls the processor.
    Change& change = changes_[next];
    change.slot = slot;
    change.kind = Change::Moved;
    change.position = before.position;
    change.rotation = before.rotation;
    change.low = collider->bounds().min;
    change.high = collider->bounds().max;
    marks.change = static_cast<std::uint32_t>(next++);
    marks.changedIn = marks.movedIn = round_;
    if (collider->slide(now.position)) run.unfinished.push_back(slot);
  }
  run.firstChange = firstChange;
  run.endChange = next;
}

}  // namespace tercet::detail
