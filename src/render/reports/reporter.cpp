#include "render/reports/reporter.h"

namespace tercet::detail {
namespace {

// Levels of detail are as the eye would have them, but what is blended is still sorted for the view.
View culledBy(View view, const CullingEye& eye) {
  const auto spread = [](const Lens& lens) { return lens.orthographic ? lens.zoom : 2 * std::tan(lens.zoom / 2); };
  const float error = (view.detail.errorAtEye + view.detail.errorPerMetre) / spread(view.lens) * spread(eye.lens);
  view.detail = eye.lens.orthographic ? DetailScale{eye.position, error, 0} : DetailScale{eye.position, 0, error};
  view.viewProjection = eye.viewProjection();
  view.layers = eye.layers;
  return view;
}

}  // namespace

void Reporter::beginFrame(std::uint64_t tick) {
  const ReportRequest before = std::exchange(request_, mailbox_.request());
  surveying_ = request_.batches != 0 && request_.batches != before.batches;
  measuring_ = request_.memory != 0 && request_.memory != before.memory;
  if (surveying_) survey_.begin(tick);
}

// Only an item with a depth says whose it is. Asking for every depth gets the slots at no cost to other frames.
void Reporter::cull(std::uint32_t camera, const View& view, bool isMain, DrawList& list) {
  View culling = isMain && request_.eye ? culledBy(view, *request_.eye) : view;
  culling.needsAllDepths |= surveying_;
  culler_.cull(culling, list);

  if (surveying_) survey_.noteObjects(list.distantItems);
  if (surveying_ && isMain) survey_.setMainCamera(camera);
  if (culling.needsAllDepths == view.needsAllDepths) return;
  std::erase_if(list.distantItems, [&](const DrawList::DistantItem& distant) {
    const bool blended = (scene_.object(distant.slot).flags & RenderScene::kBlended) != 0;
    if (!blended) list.items.push_back(distant.item);
    return !blended;
  });
}

std::span<const LineVertex> Reporter::lines(const View& view) {
  if (!drawsLines()) return {};
  const std::span<const LineVertex> lines = lines_.make(request_, view);
  mailbox_.send(lines_.counts());
  return lines;
}

void Reporter::endFrame(FunctionRef<MemoryReport()> measure) {
  if (surveying_) mailbox_.send(survey_.finish());
  if (measuring_) mailbox_.send(measure());
}

void measureScene(const RenderScene& scene, MemoryReport& report) {
  std::size_t groups = heldBy(scene.groups()), partitions = 0;
  for (std::uint32_t index = 0; index < scene.groups().size(); ++index) {
    const RenderScene::Group& group = scene.groups()[index];
    groups += heldBy(group.children);
    if (const BuiltInPartition* known = BuiltInPartition::of(group.partition.get())) partitions += known->heldBytes();
  }
  report.push_back({MemoryPart::Owner::Renderer, "Copy of the scene", scene.heldBytes() + groups});
  report.push_back({MemoryPart::Owner::Renderer, "Partitions", partitions});
}

}  // namespace tercet::detail
