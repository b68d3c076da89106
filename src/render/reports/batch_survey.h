#pragma once

#include "frame/reports/reports.h"
#include "render/render_graph.h"

namespace tercet::detail {

// Lists the draws of one frame as it is drawn, with the objects in each.
class BatchSurvey {
 public:
  void begin(std::uint64_t tick) { report_ = {.tick = tick}; }
  void setMainCamera(std::uint32_t slot) { report_.mainCamera = slot; }

  // For each camera: what it found, which were all culled with their depths, and so with their slots.
  void noteObjects(std::span<const DrawList::DistantItem> items) { items_.assign(items.begin(), items.end()); }

  // After the graph has been built for a shadow, or for the camera itself.
  void addShadows(std::uint32_t camera, const RenderGraph& graph);
  void addCamera(std::uint32_t camera, const RenderGraph& graph, const RenderGraph::Extras& extras,
                 const InstanceTable& instances);

  BatchReport finish() { return std::move(report_); }

 private:
  void indexItems(const InstanceTable& instances);

  BatchReport report_;
  std::vector<DrawList::DistantItem> items_;
  std::vector<std::uint32_t> itemOf_;  // by instance number; only those of `items_` mean anything
};

}  // namespace tercet::detail
