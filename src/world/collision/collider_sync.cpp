#include "world/collision/collider_sync.h"

#include <fmt/core.h>

namespace tercet::detail {
namespace {

bool stretchesUnevenly(Vec3 scale) { return scale.x < 0 || scale != Vec3(scale.x); }

// A scale that comes out of a matrix wavers as its parent turns.
bool nearlySameScale(Vec3 a, Vec3 b) {
  return a == b || glm::all(glm::lessThanEqual(glm::abs(a - b), 1e-5f * glm::abs(b)));
}

}  // namespace

Collider ColliderSync::collider(std::uint32_t slot) const {
  const Colliders::Traits& traits = colliders_.has(slot) ? colliders_.traits(slot) : shapeless_[slot];
  return {colliders_.has(slot) ? colliders_.placed(slot).shape : Shape(),
          traits.layers,
          traits.mask,
          traits.trigger,
          traits.friction,
          traits.bounce};
}

void ColliderSync::setCollider(std::uint32_t slot, const Collider& collider) {
  if (!(collider.friction >= 0 && std::isfinite(collider.friction) && collider.bounce >= 0 && collider.bounce <= 1)) {
    fail(fmt::format("a collider's friction must be at least 0 and its bounce from 0 to 1, not {} and {}",
                     collider.friction, collider.bounce));
  }
  if (graph_.doomed(slot) || collider == this->collider(slot)) return;
  if (!collider.shape) {
    remove(slot);
    shapeless_.edit(slot) = Colliders::Traits::of(collider);
    return;
  }
  noteChange(slot, Change::Replaced).kind = Change::Replaced;
  if (graph_.hierarchy.isDeep(slot)) {  // the next catchUp() places it, with one walk for all
    colliders_.set(slot, collider, colliders_.has(slot) ? Transform(colliders_.placed(slot).pose) : Transform());
    graph_.transforms.note(slot, Transforms::kIntegrated);
  } else {
    colliders_.set(slot, collider, worldPose(slot));
  }
  markAncestors(slot);
}

Transform ColliderSync::worldPose(std::uint32_t slot) const {
  const Transforms& transforms = graph_.transforms;
  const Transform local{transforms.pose(slot).position, transforms.rotation(slot), transforms.scale(slot)};
  Transform pose = local;
  for (std::uint32_t at = slot; (at = graph_.hierarchy.parent(at)) != kNone;) {
    const Vec3 scale = transforms.scale(at);
    if (stretchesUnevenly(scale)) return Transform::fromMatrix(graph_.worldMatrix(slot), pose.scale * scale);
    pose.position *= scale.x;
    pose.scale *= scale.x;
    if (transforms.pose(at).rotation != kNoRotation) {
      const Quat turn = transforms.rotation(at);
      pose.position = turn * pose.position;
      pose.rotation = turn * pose.rotation;
    }
    pose.position += transforms.pose(at).position;
  }
  return pose;
}

Transform ColliderSync::deepPose(std::uint32_t slot) {
  const auto inherit = [this](const Mat4& above, std::uint32_t at) { return above * graph_.transforms.matrix(at); };
  return Transform::fromMatrix(deepMatrices_.of(graph_.hierarchy, slot, Mat4(1), inherit),
                               graph_.transforms.scale(slot));
}

ColliderSync::Change& ColliderSync::addChange(std::uint32_t slot, Change::Kind kind, const Transform& pose,
                                              const Aabb& bounds) {
  Change& change = changes_.emplace_back(Change{slot, kind, pose.position, pose.rotation, bounds.min, bounds.max});
  Marks& marks = marks_.edit(slot);
  marks.change = static_cast<std::uint32_t>(changes_.size() - 1);
  marks.changedIn = round_;
  if (kind == Change::Moved) marks.movedIn = round_;
  return change;
}

void ColliderSync::catchUp() {
  for (const std::uint32_t slot : graph_.doomedSlots().subspan(doomedSeen_)) remove(slot);
  doomedSeen_ = graph_.doomedSlots().size();

  Transforms& transforms = graph_.transforms;
  rootMoved_ =
      transforms.matrix(kRootSlot) != Mat4(1) || (transforms.pose(kRootSlot).changes & Transforms::kScaleSet) != 0;
  followSlides(transforms.neverSeen());
  for (const Run& run : runs_) {
    for (const std::uint32_t slot : run.others) followChanged(slot);
  }
  for (const std::uint32_t slot : transforms.changedAgain()) {
    transforms.markSeen(slot);
    followChanged(slot);
  }
  transforms.forgetUnseen();
  for (const std::uint32_t slot : walked_) marks_.edit(slot).walked = 0;
  walked_.clear();
  deepMatrices_.forget();
}

void ColliderSync::followChanged(std::uint32_t slot) {
  const bool has = colliders_.has(slot), leads = marks_[slot].leadsToColliders;
  const bool jumped = (graph_.transforms.pose(slot).changes & Transforms::kCut) != 0;
  if (jumped && (has || leads)) markAncestors(slot);  // they may be new
  if (has) follow(slot, jumped);
  if (leads) followBelow(slot, jumped);
}

void ColliderSync::followBelow(std::uint32_t top, bool jumped) {
  const std::uint8_t walk = jumped ? 2 : 1;
  for (std::uint32_t slot = top; slot != kNone;) {
    if (slot != top && colliders_.has(slot)) follow(slot, jumped);
    const bool enter = marks_[slot].leadsToColliders && marks_[slot].walked < walk;
    if (enter) {
      marks_.edit(slot).walked = walk;
      walked_.push_back(slot);
    }
    slot = graph_.hierarchy.next(slot, top, enter);
  }
}

void ColliderSync::follow(std::uint32_t slot, bool jumped) {
  Transform pose = graph_.hierarchy.isDeep(slot) ? deepPose(slot) : worldPose(slot);
  const Transform& before = colliders_.placed(slot).pose;
  const bool sameScale = nearlySameScale(pose.scale, before.scale);
  if (sameScale) pose.scale = before.scale;
  if (sameScale && pose.position == before.position && pose.rotation == before.rotation) {
    // It may have been brought here a moment ago as an ordinary move, before its ancestor's jump was seen.
    if (Change* change = jumped ? changeOf(slot) : nullptr) raise(*change, Change::Jumped);
    return;
  }
  // Putting a new collider in its place is not moving it.
  const Change& change = noteChange(slot, !sameScale ? Change::Replaced : jumped ? Change::Jumped : Change::Moved);
  if (change.kind != Change::Replaced || !change.bounds().empty()) colliders_.makeMobile(slot);
  colliders_.move(slot, pose);
}

void ColliderSync::markAncestors(std::uint32_t slot) {
  while ((slot = graph_.hierarchy.parent(slot)) != kNone && !marks_[slot].leadsToColliders)
    marks_.edit(slot).leadsToColliders = true;
}

void ColliderSync::remove(std::uint32_t slot) {
  if (!colliders_.has(slot)) return;
  noteChange(slot, Change::Removed);
  colliders_.remove(slot);
}

ColliderSync::Change* ColliderSync::changeOf(std::uint32_t slot) {
  return marks_[slot].changedIn == round_ ? &changes_[marks_[slot].change] : nullptr;
}

ColliderSync::Change& ColliderSync::noteChange(std::uint32_t slot, Change::Kind kind) {
  anyReplaced_ |= kind == Change::Replaced;
  if (Change* change = changeOf(slot)) {
    raise(*change, kind);
    return *change;
  }
  if (!colliders_.has(slot)) return addChange(slot, kind, {}, {});
  return addChange(slot, kind, colliders_.placed(slot).pose, colliders_.bounds(slot));
}

void ColliderSync::raise(Change& change, Change::Kind kind) {
  if (change.kind == Change::Moved && kind != Change::Moved) marks_.edit(change.slot).movedIn = 0;
  change.kind = std::max(change.kind, kind);
}

void ColliderSync::forgetChanges() {
  ++round_;
  // Loading a level makes far more changes than any tick after it.
  const std::size_t needed = std::max(changes_.size(), graph_.transforms.changed().size());
  if (changes_.capacity() > 65536 && needed < changes_.capacity() / 64) changes_ = ScratchVector<Change>();
  changes_.clear();
  anyReplaced_ = false;
}

void ColliderSync::release(std::span<const std::uint32_t> slots) {
  for (const std::uint32_t slot : slots) {
    remove(slot);
    shapeless_.reset(slot);
    if (!marks_[slot].leadsToColliders && marks_[slot].movedIn == 0) continue;
    marks_.edit(slot).leadsToColliders = false;
    marks_.edit(slot).movedIn = 0;
  }
  doomedSeen_ = 0;
  current();  // before the scene forgets what has moved
}

}  // namespace tercet::detail
