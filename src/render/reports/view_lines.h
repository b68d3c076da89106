#pragma once

#include "frame/reports/reports.h"
#include "render/reports/box_finder.h"

namespace tercet::detail {

// The lines that a request wants in the main view: bounds, cells, the frustum that culls, and the debugger's own.
class ViewLines {
 public:
  ViewLines(const RenderScene& scene, const Culler& culler)
      : scene_(scene), bounds_(scene, culler, false), cells_(scene, culler, true) {}

  std::span<const LineVertex> make(const ReportRequest& request, const View& view);
  const BoxCounts& counts() const { return counts_; }

 private:
  void addBounds(const ReportRequest& request, const View& view);
  void addCells(const ReportRequest& request, const View& view);
  void addFrustum(const CullingEye& eye);
  void addBox(const BoxFinder::Box& box, Color color);
  void addEdges(const std::array<Vec3, 8>& corners, Color color);

  const RenderScene& scene_;
  BoxFinder bounds_, cells_;
  std::vector<LineVertex> lines_;
  BoxCounts counts_;
};

}  // namespace tercet::detail
