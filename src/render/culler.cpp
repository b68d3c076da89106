#include "render/culler.h"

#include <bit>

namespace tercet::detail {
namespace {

using Object = RenderScene::Object;

bool mirrors(const Affine& matrix) {
  return glm::dot(matrix.rows[0].vec3(), glm::cross(matrix.rows[1].vec3(), matrix.rows[2].vec3())) < 0;
}

}  // namespace

void Culler::cull(const View& view, DrawList& list) {
  view_ = view;
  frustum_ = Frustum::fromMatrix(view.viewProjection);
  filter_ = FrustumFilter(frustum_);
  list_ = &list;
  list.items.clear();
  list.distantItems.clear();
  list.lights.clear();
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
  const auto onBone = [this](std::uint32_t at) { return (scene_.object(at).flags & RenderScene::kOnBone) != 0; };
  Affine world = onBone(slot) ? poser_.boneMatrix(slot, phase) : scene_.poses().poseAt(slot, phase);
  while ((slot = scene_.parent(slot)) != kNone) {
    Affine local = onBone(slot) ? poser_.boneMatrix(slot, phase) : scene_.poses().poseAt(slot, phase);
    if (!onBone(slot)) local.scale(scene_.poses().scaleAt(slot, phase));
    world = local * world;
  }
  return world;
}

void Culler::visitChildren(const Space& space) {
  RenderScene::Group& group = scene_.groupOf(space.slot);
  if (!group.partition) return visitListed(space, group.children);
  const Frustum frustum = space.world.pullBack(frustum_);
  findInPartition(space, group, frustum);
  if (space.slot == kRootSlot) {
    found_.swap(ids_);
    findFliers(frustum);
  } else {
    found_.clear();
    for (const std::uint32_t id : ids_) found_.push_back(group.children[id]);
  }
  visitFound(space, group.clusters);
}

void Culler::visitListed(const Space& space, std::span<const std::uint32_t> children) {
  // The plain leaves of a tree that moves in full view, such as a vehicle's wheels, need only their matrices.
  constexpr std::uint32_t kUnusual = kNeedsVisit | RenderScene::kOwnValues | RenderScene::kDetailed |
                                     RenderScene::kScaled | RenderScene::kOnBone | RenderScene::kSwept;
  const bool carried = space.inside && space.changing && isPlain(space);
  const MovingPoses& poses = scene_.poses();
  for (const std::uint32_t child : children) {
    const Object& object = scene_.object(child);
    if (!(object.flags & RenderScene::kBounded)) continue;
    if (!carried || (object.flags & kUnusual)) {
      visit(child, space, space.inside);
      continue;
    }
    const std::uint32_t instance = instances_.addPassing(1);
    *instances_.passing(instance) = space.world * poses.poseAt(child, view_.phase);
    list_->items.emplace_back() = {Batch::of(object.look, space.mirrored), instance};
  }
}

// Whether children need no more than their instances to be drawn.
bool Culler::isPlain(const Space& space) const { return !view_.needsAllDepths && (space.layers & view_.layers) != 0; }

// Those whose items have been noted go straight into the list, which is all that most frames do for most objects.
void Culler::findInPartition(const Space& space, RenderScene::Group& group, const Frustum& frustum) {
  ids_.clear();
  if (!group.clusters || !isPlain(space) || space.changing) return group.partition->cull(frustum, ids_);
  const std::pair validity(instances_.firstSerial(), space.validFrom);
  if (std::exchange(group.notedWith, validity) != validity) group.clusters->eraseNotes();
  ScratchVector<DrawList::Item>& items = list_->items;
  const auto reserve = [&](std::size_t count) -> void* {
    items.resize(items.size() + count);
    return items.data() + (items.size() - count);
  };
  const auto giveBack = [&](std::size_t count) { items.resize(items.size() - count); };
  group.clusters->cull(frustum, ids_, {reserve, giveBack});
}

void Culler::findFliers(const Frustum& frustum) {
  if (scene_.fliers().empty()) return;
  const auto first = std::ssize(found_);
  FrustumFilter(frustum).appendTouching(scene_.fliers(), view_.phase, found_);
  const auto landed = [this](std::uint32_t slot) { return !(scene_.object(slot).flags & RenderScene::kFlying); };
  found_.erase(std::remove_if(found_.begin() + first, found_.end(), landed), found_.end());
}

// Sorts out the objects whose instance is already on the device, and notes their items for the frames to come.
void Culler::visitFound(const Space& space, ClusterTree* notes) {
  const bool plain = isPlain(space);
  const std::uint32_t first = instances_.firstSerial(), validFrom = plain && !space.changing ? space.validFrom : kNone;
  const std::size_t count = found_.size(), start = list_->items.size();
  list_->items.resize(start + count);
  others_.resize(count);
  DrawList::Item* ready = list_->items.data() + start;
  Found* other = others_.data();
  const float scale = space.world.largestScale();

  // A short run at a time is fetched by a loop that does nothing else, so that the waits for memory overlap.
  constexpr std::size_t kRun = 128;
  for (std::size_t begin = 0; begin < count; begin += kRun) {
    const std::size_t size = std::min(kRun, count - begin);
    const std::uint32_t* const slots = found_.data() + begin;
    for (std::size_t i = size; i < std::min(2 * kRun, count - begin); ++i) prefetch(&scene_.object(slots[i]));
    for (std::size_t i = 0; i < size; ++i) {
      const Object object = scene_.object(slots[i]);
      if (object.instance >= validFrom && !(object.flags & kNeedsVisit)) {
        std::uint32_t level = 0;
        if (object.flags & RenderScene::kDetailed)
          level = levelOf(object.look, space.world.point(scene_.poses().pose(slots[i]).position), object.reach * scale);
        *ready = {Batch::of(object.look, (object.flags & RenderScene::kMirrored) != 0, level),
                  (object.instance - first) | (object.flags & RenderScene::kOwnValues)};
        if (notes && !(object.flags & RenderScene::kDetailed))
          toNote_.push_back({space.slot == kRootSlot ? slots[i] : ids_[begin + i], *ready});
        ++ready;
      } else {
        *other++ = {slots[i], object.look, plain ? object.flags : object.flags | kNeedsVisit};
      }
    }
  }
  list_->items.resize(static_cast<std::size_t>(ready - list_->items.data()));
  others_.resize(static_cast<std::size_t>(other - others_.data()));
  if (notes) writeNotes(*notes);
  composeMovers(space);
}

void Culler::writeNotes(ClusterTree& notes) {
  for (std::size_t i = 0; i < toNote_.size(); ++i) {
    if (i + kLookAhead < toNote_.size()) notes.prefetchForNote(toNote_[i + kLookAhead].id);
    notes.writeNote(toNote_[i].id, std::bit_cast<ClusterTree::Note>(toNote_[i].item));
  }
  if (toNote_.size() >= kBulkChange) toNote_ = LargeVector<ToNote>();
  toNote_.clear();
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
  if (!RenderScene::filled(object) || !(own.layers & view_.layers)) return;
  // A partition may know it only by a cube, and a pose costs far more than a test.
  if (object.flags & RenderScene::kPosed) tested = own.inside;
  if (!tested && filter_.classify(own.world.box(scene_.extent(slot).box)) == Side::Outside) return;
  if (object.flags & RenderScene::kLight) list_->lights.push_back({own.world, slot});
  if (object.look != kNone) emit(slot, own);
}

// The coarsest that is close enough at the object's nearest point. `reach` is in the world, and a pose may take
// the mesh `stray` farther.
std::uint32_t Culler::levelOf(std::uint32_t look, Vec3 position, float reach, float stray) const {
  const RenderScene::LookShape& shape = scene_.shape(look);
  const DetailScale& detail = view_.detail;
  const float distance = std::max(glm::distance(position, detail.eye) - reach - stray, 0.0f);
  const float allowed = (detail.errorAtEye + detail.errorPerMetre * distance) / reach;
  std::uint32_t level = 0;
  for (std::uint32_t next = 1; next < kDetailLevels; ++next) level += shape.errors[next] < allowed ? 1 : 0;
  return std::min(level, shape.levels - 1);
}

Culler::Space Culler::enter(std::uint32_t slot, const Space& space) const {
  const std::uint32_t flags = scene_.object(slot).flags;
  const MovingPoses& poses = scene_.poses();
  Affine local = poses.poseAt(slot, view_.phase);
  const bool scaled = (flags & RenderScene::kScaled) != 0;
  bool flipped = scaled && local.scale(poses.scaleAt(slot, view_.phase));
  const bool onBone = (flags & RenderScene::kOnBone) != 0;
  if (onBone) [[unlikely]] {
    local = poser_.boneMatrix(slot, view_.phase);
    flipped = mirrors(local);
  }
  return {.world = space.world * local,
          .slot = slot,
          .layers = flags & RenderScene::kLayered ? scene_.layers(slot) : space.layers,
          .validFrom =
              flags & RenderScene::kGroup ? std::max(space.validFrom, scene_.group(slot).movedAt) : space.validFrom,
          .changing = space.changing || onBone || (scaled ? poses.changing(slot) : poses.moving(slot)),
          .mirrored = space.mirrored != flipped,
          .inside = space.inside};
}

void Culler::emit(std::uint32_t slot, const Space& own) {
  Object& object = scene_.object(slot);
  std::uint32_t level = 0;
  if (object.flags & RenderScene::kDetailed) {
    const float scale = own.world.largestScale(), reach = scene_.shape(object.look).extent.reach * scale;
    level = levelOf(object.look, own.world.origin(), reach, scene_.extent(slot).reach * scale - reach);
  }
  DrawList::Item item{Batch::of(object.look, own.mirrored, level), 0};
  const std::uint32_t ownValues = object.flags & RenderScene::kOwnValues;
  const std::span<const Affine> values = ownValues ? scene_.ownValues(slot) : std::span<const Affine>();
  if (ownValues && (own.changing || (object.flags & RenderScene::kPosed)))
    std::ranges::copy(values, instances_.passing(instances_.addPassing(values.size())));
  if (object.flags & RenderScene::kPosed) {
    item.instance = poser_.instance(slot, object.look, own.world);
  } else if (own.changing) {
    item.instance = instances_.addPassing(1);
    *instances_.passing(item.instance) = own.world;
  } else {
    if (object.instance < own.validFrom) {
      for (const Affine& rows : values) instances_.keep(rows);
      object.instance = instances_.keep(own.world);
      object.flags = (object.flags & ~RenderScene::kMirrored) | (own.mirrored ? RenderScene::kMirrored : 0u);
    }
    item.instance = object.instance - instances_.firstSerial();
  }
  item.instance |= ownValues;
  if (!view_.needsAllDepths && !(object.flags & RenderScene::kBlended)) return list_->items.push_back(item);
  const float depth = glm::dot(own.world.point(scene_.extent(slot).box.center()) - view_.position, view_.forward);
  list_->distantItems.push_back({item, std::isnan(depth) ? 0 : depth, slot});
}

}  // namespace tercet::detail
