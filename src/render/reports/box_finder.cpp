#include "render/reports/box_finder.h"

#include <limits>

namespace tercet::detail {

std::span<const BoxFinder::Box> BoxFinder::find(const View& view, std::size_t limit) {
  view_ = view;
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

  pending_.push_back(enter(kRootSlot, {Affine::identity(), kNone, 1}));
  while (!pending_.empty()) {
    const Space space = pending_.back();
    pending_.pop_back();
    visitChildren(space);
  }
}

void BoxFinder::visitChildren(const Space& space) {
  const RenderScene::Group& group = scene_.group(space.slot);
  if (!group.partition) {
    for (const std::uint32_t child : group.children) visit(child, space);
    return;
  }
  const Frustum local = space.world.pullBack(frustum_);
  if (forCells_) {
    cells_.clear();
    if (const BuiltInPartition* known = BuiltInPartition::of(group.partition.get())) known->cells(local, cells_);
    for (const PartitionCell& cell : cells_) add(space, cell.bounds, Kind::Cell);
    if (scene_.groups().liveCount() == 1) return;  // there is no other partition to look for
  }
  ids_.clear();
  group.partition->cull(local, ids_);
  for (const std::uint32_t id : ids_) visit(space.slot == kRootSlot ? id : group.children[id], space);
}

void BoxFinder::visit(std::uint32_t slot, const Space& parent) {
  const RenderScene::Object& object = scene_.object(slot);
  const bool isGroup = (object.flags & RenderScene::kGroup) != 0;
  if (!(object.flags & RenderScene::kBounded) || (forCells_ && !isGroup)) return;
  const Space own = enter(slot, parent);
  if (isGroup) {
    if (!frustum_.touches(own.world.box(scene_.group(slot).extent.box))) return;
    pending_.push_back(own);
    if (forCells_) return;
    add(own, scene_.group(slot).extent.box, Kind::Group);
  }
  if (RenderScene::filled(object) && (own.layers & view_.layers) != 0)
    add(own, scene_.extent(slot).box, object.look == kNone ? Kind::Light : Kind::Mesh);
}

BoxFinder::Space BoxFinder::enter(std::uint32_t slot, const Space& parent) const {
  const std::uint32_t flags = scene_.object(slot).flags;
  const std::uint32_t layers = flags & RenderScene::kLayered ? scene_.layers(slot) : parent.layers;
  if (flags & RenderScene::kOnBone) return {culler_.worldPose(slot, view_.phase), slot, layers};
  Affine local = scene_.poses().poseAt(slot, view_.phase);
  local.scale(scene_.poses().scaleAt(slot, view_.phase));
  return {parent.world * local, slot, layers};
}

void BoxFinder::add(const Space& space, const Aabb& local, Kind kind) {
  if (local.empty()) return;
  const Aabb box = space.world.box(local);
  const float depth = glm::dot(box.center() - view_.position, view_.forward);
  if (depth <= deepest_ && frustum_.touches(box)) found_.push_back({space.world, local, depth, space.slot, kind});
}

}  // namespace tercet::detail
