#include "render/culler.h"

#include <hwy/cache_control.h>

namespace tercet::detail {
namespace {

using Object = RenderScene::Object;

// An object with none of these is drawn with no more questions once its partition has found it.
constexpr std::uint32_t kNeedsVisit = RenderScene::kGroup | RenderScene::kLayered | RenderScene::kBlended;

// How many objects ahead memory is asked for. Those that a partition finds lie anywhere in the arrays.
constexpr std::size_t kLookAhead = 12;

// Returns whether the scale mirrors.
bool applyScale(Affine& matrix, Vec3 scale) {
  matrix.scale(scale);
  return ((scale.x < 0) != (scale.y < 0)) != (scale.z < 0);
}

std::uint32_t batchOf(const Object& object, bool mirrored) { return 2 * object.look + (mirrored ? 1 : 0); }

}  // namespace

void Culler::cull(const View& view, DrawList& list) {
  view_ = view;
  frustum_ = Frustum::fromMatrix(view.viewProjection);
  filter_ = FrustumFilter(frustum_);
  list_ = &list;
  list.items.clear();
  list.distantItems.clear();
  if (scene_.object(kRootSlot).flags & RenderScene::kHidden) return;

  pending_.push_back(enter(kRootSlot, {.layers = 1, .validFrom = instances_.firstSerial()}));
  while (!pending_.empty()) {
    const Space space = pending_.back();
    pending_.pop_back();
    visitChildren(space);
  }
  scene_.tighten(rested_);
  rested_.clear();
}

Affine Culler::worldPose(std::uint32_t slot, float phase) const {
  Affine world = scene_.poses().poseAt(slot, phase);
  while ((slot = scene_.parent(slot)) != kNone) {
    Affine local = scene_.poses().poseAt(slot, phase);
    local.scale(scene_.poses().scaleAt(slot, phase));
    world = local * world;
  }
  return world;
}

void Culler::visitChildren(const Space& space) {
  const RenderScene::Group& group = scene_.group(space.slot);
  if (!group.partition) {
    for (const std::uint32_t child : group.children) {
      if (scene_.object(child).flags & RenderScene::kBounded) visit(child, space, space.inside);
    }
    return;
  }
  found_.clear();
  group.partition->cull(space.world.pullBack(frustum_), found_);
  if (space.slot != kRootSlot) {
    for (std::uint32_t& id : found_) id = group.children[id];
  }
  visitFound(space);
}

// The frame's longest loop. It sorts out, without a branch, the objects whose instance is already on the device.
void Culler::visitFound(const Space& space) {
  const bool plain = !view_.needsAllDepths && (space.layers & view_.layers) != 0;
  const std::uint32_t first = instances_.firstSerial(), validFrom = plain && !space.changing ? space.validFrom : kNone;
  std::size_t ready = list_->items.size(), others = 0;
  list_->items.resize(ready + found_.size());
  DrawList::Item* const items = list_->items.data();
  for (const std::uint32_t slot : found_) {
    const Object object = scene_.object(slot);
    const bool kept = (object.instance >= validFrom) & !(object.flags & kNeedsVisit);
    items[ready] = {batchOf(object, (object.flags & RenderScene::kMirrored) != 0), object.instance - first};
    found_[others] = slot;
    ready += kept;
    others += !kept;
  }
  list_->items.resize(ready);

  const MovingPoses& poses = scene_.poses();
  movers_.clear();
  for (std::size_t i = 0; i < others; ++i) {
    if (i + kLookAhead < others) hwy::Prefetch(&poses.pose(found_[i + kLookAhead]));
    const std::uint32_t slot = found_[i];
    if (plain && !(scene_.object(slot).flags & kNeedsVisit) && (space.changing || poses.moving(slot))) {
      movers_.push_back(slot);
    } else {
      visit(slot, space, true);
    }
  }
  composeMovers(space);
}

void Culler::composeMovers(const Space& space) {
  const std::size_t firstItem = list_->items.size();
  const std::uint32_t firstInstance = instances_.addPassing(movers_.size());
  list_->items.resize(firstItem + movers_.size());
  const MovingPoses& poses = scene_.poses();
  const bool inWorld = space.world == Affine::identity();
  jobs_.forRanges(movers_.size(), [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      if (i + kLookAhead < end) {
        hwy::Prefetch(&poses.pose(movers_[i + kLookAhead]));
        hwy::Prefetch(&poses.motion(movers_[i + kLookAhead]));
      }
      const std::uint32_t slot = movers_[i], instance = firstInstance + static_cast<std::uint32_t>(i);
      const Object& object = scene_.object(slot);
      Affine matrix = poses.poseAt(slot, view_.phase);
      const bool flipped =
          (object.flags & RenderScene::kScaled) && applyScale(matrix, poses.scaleAt(slot, view_.phase));
      instances_.passing(instance) = inWorld ? matrix : space.world * matrix;
      list_->items[firstItem + i] = {batchOf(object, flipped != space.mirrored), instance};
    }
  });
}

// `tested` says that the object's own bound is known to touch the frustum.
void Culler::visit(std::uint32_t slot, const Space& space, bool tested) {
  const Object& object = scene_.object(slot);
  Space own = enter(slot, space);
  if ((object.flags & RenderScene::kSwept) && !scene_.poses().changing(slot)) rested_.push_back(slot);

  if (object.flags & RenderScene::kGroup) {
    if (!space.inside) {
      const Side side = filter_.classify(own.world.box(scene_.group(slot).extent.box));
      if (side == Side::Outside) return;
      tested = own.inside = side == Side::Inside;
    }
    pending_.push_back(own);
  }
  if (object.look == kNone || !(own.layers & view_.layers)) return;
  if (tested || filter_.classify(own.world.box(scene_.shape(object.look).extent.box)) != Side::Outside) emit(slot, own);
}

Culler::Space Culler::enter(std::uint32_t slot, const Space& space) const {
  const std::uint32_t flags = scene_.object(slot).flags;
  const MovingPoses& poses = scene_.poses();
  Affine local = poses.poseAt(slot, view_.phase);
  const bool scaled = (flags & RenderScene::kScaled) != 0;
  const bool flipped = scaled && applyScale(local, poses.scaleAt(slot, view_.phase));
  return {.world = space.world * local,
          .slot = slot,
          .layers = flags & RenderScene::kLayered ? scene_.layers(slot) : space.layers,
          .validFrom =
              flags & RenderScene::kGroup ? std::max(space.validFrom, scene_.group(slot).movedAt) : space.validFrom,
          .changing = space.changing || (scaled ? poses.changing(slot) : poses.moving(slot)),
          .mirrored = space.mirrored != flipped,
          .inside = space.inside};
}

void Culler::emit(std::uint32_t slot, const Space& own) {
  Object& object = scene_.object(slot);
  DrawList::Item item{batchOf(object, own.mirrored), 0};
  if (own.changing) {
    item.instance = instances_.addPassing(1);
    instances_.passing(item.instance) = own.world;
  } else {
    if (object.instance < own.validFrom) {
      object.instance = instances_.keep(own.world);
      object.flags = (object.flags & ~RenderScene::kMirrored) | (own.mirrored ? RenderScene::kMirrored : 0u);
    }
    item.instance = object.instance - instances_.firstSerial();
  }
  if (!view_.needsAllDepths && !(object.flags & RenderScene::kBlended)) return list_->items.push_back(item);
  const float depth =
      glm::dot(own.world.point(scene_.shape(object.look).extent.box.center()) - view_.position, view_.forward);
  list_->distantItems.push_back({item, std::isnan(depth) ? 0 : depth, slot});
}

}  // namespace tercet::detail
