#include "render/reports/batch_survey.h"

#include "effects/object_rows.h"

namespace tercet::detail {
namespace {

std::size_t trianglesIn(const RenderGraph::Draw& draw) {
  if (draw.part->pipeline.topology != Topology::Triangles) return 0;
  return std::size_t{draw.geometry->command(draw.level, 0, 1).indexCount} / 3 * draw.instanceCount;
}

std::uint8_t changesBetween(const RenderGraph::Draw* before, const RenderGraph::Draw& draw) {
  if (!before) return BatchRow::kShader | BatchRow::kStates | BatchRow::kMaterial | BatchRow::kBuffers;
  const GpuBindings &old = *before->part, &part = *draw.part;
  gpu::Pipeline states = old.pipeline;
  states.program = part.pipeline.program;
  states.layout = part.pipeline.layout;  // it goes with the buffers
  return static_cast<std::uint8_t>(
      (old.pipeline.program != part.pipeline.program ? BatchRow::kShader : 0) |
      (states != part.pipeline || before->mirrored != draw.mirrored ? BatchRow::kStates : 0) |
      (old.surface != part.surface ? BatchRow::kMaterial : 0) |
      (before->geometry->arena != draw.geometry->arena ? BatchRow::kBuffers : 0));
}

}  // namespace

void BatchSurvey::addShadows(std::uint32_t camera, const RenderGraph& graph) {
  BatchRow row{.kind = BatchRow::Kind::Shadows, .camera = camera, .draws = 0};
  for (const RenderGraph::Draw& draw : graph.draws()) {
    ++row.draws;
    row.instances += draw.instanceCount;
    row.triangles += trianglesIn(draw);
  }
  report_.rows.push_back(row);
}

void BatchSurvey::addCamera(std::uint32_t camera, const RenderGraph& graph, const RenderGraph::Extras& extras,
                            const InstanceTable& instances) {
  indexItems(instances);
  const RenderGraph::Draw* before = nullptr;
  for (const RenderGraph::Draw& draw : graph.draws()) {
    BatchRow& row = report_.rows.emplace_back();
    row = {.kind = draw.part == extras.backdrop  ? BatchRow::Kind::Sky
                   : draw.part == extras.overlay ? BatchRow::Kind::Lines
                                                 : BatchRow::Kind::Objects,
           .camera = camera,
           .part = draw.part->meshPart,
           .pass = draw.part->pass,
           .level = draw.level,
           .mirrored = draw.mirrored,
           .blended = draw.part->blended(),
           .changes = changesBetween(std::exchange(before, &draw), draw),
           .instances = draw.instanceCount,
           .firstObject = static_cast<std::uint32_t>(report_.objects.size()),
           .triangles = trianglesIn(draw)};
    if (row.kind != BatchRow::Kind::Objects) continue;
    for (const std::uint32_t number : graph.instanceNumbers().subspan(draw.firstInstance, draw.instanceCount)) {
      const DrawList::DistantItem& item = items_[itemOf_[number & ~kHasOwnParameters]];
      row.look = Batch::look(item.item.batch);
      report_.objects.push_back(item.slot);
    }
  }
}

void BatchSurvey::indexItems(const InstanceTable& instances) {
  for (std::uint32_t i = 0; i < items_.size(); ++i) {
    const std::size_t number =
        InstanceTable::resolve(items_[i].item.instance & ~kHasOwnParameters, instances.firstPassing());
    if (number >= itemOf_.size()) itemOf_.resize(2 * number + 1);
    itemOf_[number] = i;
  }
}

}  // namespace tercet::detail
