#include "render/reports/box_finder.h"

#include <limits>

namespace tercet::detail {

std::span<const BoxFinder::Box> BoxFinder::find(const View& view, const std::optional<CullingEye>& eye,
                                                std::size_t limit) {
  view_ = view;
  culling_ = eye ? std::optional(Frustum::fromMatrix(eye->viewProjection())) : std::nullopt;
  cullingLayers_ = eye ? eye->layers : view.layers;
  const float whole = view.lens.farDistance - view.lens.nearDistance;
  for (search(reach_); found_.size() <= limit && reach_ < whole; search(reach_)) reach_ *= 2;

  more_ = found_.size() > limit;
  if (!more_) return found_;
  const auto firstLeftOut = found_.begin() + static_cast<std::ptrdiff_t>(limit);
  std::ranges::nth_element(found_, firstLeftOut, {}, &Box::depth);
  reach_ = std::max(1.1f * (firstLeftOut->depth - view.lens.nearDistance), 1.0f);
  return std::span(found_).first(limit);
}

void BoxFinder::search(float reach) {
  Lens lens = view_.lens;
  const bool whole = !(reach < lens.farDistance - lens.nearDistance);
  if (!whole) lens.farDistance = lens.nearDistance + reach;
  frustum_ = Frustum::fromMatrix(lens.matrix(view_.aspect()) * viewMatrix(view_.position, view_.rotation));
  deepest_ = whole ? std::numeric_limits<float>::infinity() : lens.farDistance;
  found_.clear();
  if (scene_.object(kRootSlot).flags & RenderScene::kHidden) return;

  pending_.push_back(enter(kRootSlot, {Affine::identity(), kNone, 1, true}));
  while (!pending_.empty()) {
    const Space space = pending_.back();
    pending_.pop_back();
    visitChildren(space);
  }
}

void BoxFinder::visitChildren(const Space& space) {
  const RenderScene::Group& group = scene_.group(space.slot);
  if (group.partition) return visitPartition(group, space);
  for (const std::uint32_t child : group.children) visit(child, space, false);
}

void BoxFinder::visitPartition(const RenderScene::Group& group, const Space& space) {
  const BuiltInPartition* const known = BuiltInPartition::of(group.partition.get());
  const Frustum local = space.world.pullBack(frustum_);
  if (forCells_) {
    cells_.clear();
    if (known) known->cells(local, cells_);
    for (const PartitionCell& cell : cells_) add(space, cell.bounds, Kind::Cell, keeps(space, cell.bounds));
    if (scene_.groups().liveCount() == 1) return;  // there is no other partition to look for
  }

  // A user's partition can say what it passes to culling only by listing all of it.
  const bool judged = culling_ && !forCells_ && space.reached;
  const Frustum culling = judged ? space.world.pullBack(*culling_) : Frustum{};
  passed_.clear();
  if (judged && !known) group.partition->cull(culling, passed_);
  std::ranges::sort(passed_);

  ids_.clear();
  group.partition->cull(local, ids_);
  for (const std::uint32_t id : ids_) {
    const bool passed = judged && (known ? culling.touches(known->boxOf(id)) : std::ranges::binary_search(passed_, id));
    visit(space.slot == kRootSlot ? id : group.children[id], space, passed);
  }
  if (space.slot != kRootSlot || forCells_) return;
  ids_.clear();
  FrustumFilter(local).appendTouching(scene_.fliers(), view_.phase, ids_);
  for (const std::uint32_t slot : ids_) {
    const RenderScene::Object& object = scene_.object(slot);
    if (!(object.flags & RenderScene::kFlying)) continue;
    const Aabb cube = Aabb::around(scene_.poses().poseAt(slot, view_.phase).origin(), Vec3(object.reach));
    visit(slot, space, judged && culling.touches(cube));
  }
}

// As in the Culler, what a partition has `passed` is drawn with no closer test, unless it is a group or is posed.
void BoxFinder::visit(std::uint32_t slot, const Space& parent, bool passed) {
  const RenderScene::Object& object = scene_.object(slot);
  const bool isGroup = (object.flags & RenderScene::kGroup) != 0;
  if (!(object.flags & (RenderScene::kBounded | RenderScene::kFlying)) || (forCells_ && !isGroup)) return;
  Space own = enter(slot, parent);
  if (culling_ && !forCells_ && scene_.group(parent.slot).partition) own.reached = passed;
  if (isGroup) {
    const Aabb& all = scene_.group(slot).extent.box;
    if (!frustum_.touches(own.world.box(all))) return;
    own.reached = keeps(own, all);
    pending_.push_back(own);
    if (forCells_) return;
    add(own, all, Kind::Group, own.reached);
  }
  if (!RenderScene::filled(object) || (own.layers & view_.layers) == 0) return;
  const Aabb& box = scene_.extent(slot).box;
  const bool tested = passed && !isGroup && !(object.flags & RenderScene::kPosed);
  add(own, box, object.look == kNone ? Kind::Light : Kind::Mesh,
      (own.layers & cullingLayers_) != 0 && (tested || keeps(own, box)));
}

bool BoxFinder::keeps(const Space& space, const Aabb& local) const {
  return !culling_ || (space.reached && culling_->touches(space.world.box(local)));
}

BoxFinder::Space BoxFinder::enter(std::uint32_t slot, const Space& parent) const {
  const std::uint32_t flags = scene_.object(slot).flags;
  const std::uint32_t layers = flags & RenderScene::kLayered ? scene_.layers(slot) : parent.layers;
  if (flags & RenderScene::kOnBone) return {culler_.worldPose(slot, view_.phase), slot, layers, parent.reached};
  Affine local = scene_.poses().poseAt(slot, view_.phase);
  local.scale(scene_.poses().scaleAt(slot, view_.phase));
  return {parent.world * local, slot, layers, parent.reached};
}

void BoxFinder::add(const Space& space, const Aabb& local, Kind kind, bool kept) {
  if (local.empty()) return;
  const Aabb box = space.world.box(local);
  const float depth = glm::dot(box.center() - view_.position, view_.forward);
  if (depth <= deepest_ && frustum_.touches(box)) found_.push_back({space.world, local, depth, kind, kept});
}

}  // namespace tercet::detail
