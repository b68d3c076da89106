#include "render/reports/view_lines.h"

#include "frame/reports/line_colors.h"

namespace tercet::detail {

std::span<const LineVertex> ViewLines::make(const ReportRequest& request, const View& view) {
  lines_.clear();
  counts_ = {};
  if (request.cells) addCells(request, view);
  if (request.bounds) addBounds(request, view);
  if (request.lines) lines_.insert(lines_.end(), request.lines->begin(), request.lines->end());
  if (request.eye) addFrustum(*request.eye);
  return lines_;
}

void ViewLines::addBounds(const ReportRequest& request, const View& view) {
  const Color mesh = Color::srgb(kMeshBoundsColor, 0.8f), group = Color::srgb(kGroupBoundsColor, 0.8f),
              light = Color::srgb(kLightBoundsColor, 0.6f), culled = Color::srgb(kCulledColor, 0.8f);
  for (const BoxFinder::Box& box : bounds_.find(view, request.eye, request.mostBoxes)) {
    const bool isGroup = box.kind == BoxFinder::Kind::Group;
    addBox(box, !box.kept ? culled : isGroup ? group : box.kind == BoxFinder::Kind::Light ? light : mesh);
    ++counts_.bounds;
    counts_.culled += box.kept ? 0 : 1;
  }
  counts_.moreBounds = bounds_.more();
}

void ViewLines::addCells(const ReportRequest& request, const View& view) {
  const Color entered = Color::srgb(kCellColor), passedOver = Color::srgb(kCellColor, 0.2f);
  for (const BoxFinder::Box& box : cells_.find(view, request.eye, request.mostBoxes)) {
    addBox(box, box.kept ? entered : passedOver);
    ++counts_.cells;
  }
  counts_.moreCells = cells_.more();
  counts_.usersPartition = !BuiltInPartition::of(scene_.group(kRootSlot).partition.get());
}

void ViewLines::addFrustum(const CullingEye& eye) {
  std::array<Vec3, 8> corners;
  for (unsigned bits = 0; bits < 8; ++bits) {
    const float depth = bits & 4 ? eye.lens.farDistance : eye.lens.nearDistance;
    const float half = eye.lens.orthographic ? eye.lens.zoom / 2 : depth * std::tan(eye.lens.zoom / 2);
    corners[bits] =
        eye.position + eye.rotation * Vec3((bits & 1 ? half : -half) * eye.aspect, bits & 2 ? half : -half, -depth);
  }
  addEdges(corners, Color::srgb(kFrustumColor));

  // The far plane is often out of sight, so frames along the way show the shape.
  const Color faint = Color::srgb(kFrustumColor, 0.35f);
  for (const float share : {1.0f / 256, 1.0f / 64, 1.0f / 16, 1.0f / 4}) {
    for (const unsigned end : {0u, 1u, 1u, 3u, 3u, 2u, 2u, 0u})
      lines_.push_back({glm::mix(corners[end], corners[end | 4], share), faint});
  }
}

void ViewLines::addBox(const BoxFinder::Box& box, Color color) {
  std::array<Vec3, 8> corners;
  for (unsigned bits = 0; bits < 8; ++bits)
    corners[bits] = box.world.point(glm::mix(box.local.min, box.local.max, glm::bvec3(bits & 1, bits & 2, bits & 4)));
  addEdges(corners, color);
}

void ViewLines::addEdges(const std::array<Vec3, 8>& corners, Color color) {
  for (unsigned from = 0; from < 8; ++from) {
    for (const unsigned axis : {1u, 2u, 4u}) {
      if (from & axis) continue;
      lines_.push_back({corners[from], color});
      lines_.push_back({corners[from | axis], color});
    }
  }
}

}  // namespace tercet::detail
