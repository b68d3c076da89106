#include "render/lights/light_grid.h"

#include <algorithm>
#include <cmath>

namespace tercet::detail {
namespace {

// Along the longer side of the view.
constexpr int kMostColumns = 32;

// Rather than list more than this, the grid gets fewer and larger clusters. No light is ever left out.
constexpr std::size_t kMostGridEntries = std::size_t{1} << 20;

// The share of the lit depths over which slices are about evenly thick. Beyond that, they thicken with distance.
constexpr float kEvenShareWithPerspective = 1.0f / 16, kEvenShareWithout = 4;

// It also takes NaN.
int cellAt(float place, int least, int most) {
  return place > static_cast<float>(least) ? static_cast<int>(std::min(place, static_cast<float>(most))) : least;
}

float gapBetween(float point, float from, float to) { return std::max(std::max(from - point, point - to), 0.0f); }

}  // namespace

void LightGrid::build(const View& view, std::span<const PlacedLight> lights) {
  view_ = view;
  takeLights(lights);
  int coarseness = volumes_.empty() ? kMostColumns : 1;
  for (divide(coarseness); !findRuns(); divide(coarseness)) coarseness *= 2;
  fillLists();
}

LightGrid::Constants LightGrid::constants() const {
  const Vec3 size(size_);
  return {.origin = Vec4(view_.position, view_.lens.orthographic ? 0 : 1),
          .forward = Vec4(view_.forward, 0),
          .right = Vec4(view_.rotation * kRight * cellsPerUnit_.x, size.x / 2),
          .up = Vec4(view_.rotation * kUp * cellsPerUnit_.y, size.y / 2),
          .slicing = Vec4(nearest_, 1 / depthShift_, slicesPerOctave_, 0),
          .size = Vec4(size, 0)};
}

void LightGrid::takeLights(std::span<const PlacedLight> lights) {
  const Mat3 toView = glm::transpose(Mat3(view_.rotation * kRight, view_.rotation * kUp, view_.forward));
  const Lens& lens = view_.lens;
  float nearest = lens.farDistance, farthest = lens.nearDistance;
  volumes_.clear();
  for (const PlacedLight& light : lights) {
    const PlacedLight::Sphere sphere = light.bounds();
    Volume& volume = volumes_.emplace_back();
    volume.center = toView * (sphere.center - view_.position);
    volume.radius = sphere.radius;
    volume.address = light.address;
    volume.cone = light.spot();
    if (volume.cone) {
      volume.apex = toView * (light.position - view_.position);
      volume.axis = toView * light.forward;
      volume.cosine = light.record->outerCosine;
      volume.sine = light.outerSine();
    }
    nearest = std::min(nearest, volume.center.z - volume.radius);
    farthest = std::max(farthest, volume.center.z + volume.radius);
  }

  // A little room, so that rounding leaves no pixel on the near or far plane in an empty slice.
  constexpr float kRoom = 0.01f;
  const float unit = lens.orthographic ? lens.zoom : 0;
  nearest_ = std::max(nearest, lens.nearDistance - kRoom * (std::abs(lens.nearDistance) + unit));
  farthest_ = std::min(farthest, lens.farDistance + kRoom * (std::abs(lens.farDistance) + unit));
  farthest_ = std::max(farthest_, nearest_ + 1e-3f * std::abs(nearest_) + 1e-6f);
}

void LightGrid::divide(int coarseness) {
  const Lens& lens = view_.lens;
  const Vec2 shape(view_.aspect(), 1);
  const Vec2 cells =
      shape / std::max(shape.x, shape.y) * static_cast<float>(kMostColumns) / static_cast<float>(coarseness);
  const int litSlices = std::max((kMostSlices - 2) / coarseness, 1);
  size_ = glm::ivec3(glm::max(glm::ivec2(glm::round(cells)), 1), litSlices + 2);
  cellsPerUnit_ = Vec2(size_) / (shape * (lens.orthographic ? lens.zoom : 2 * std::tan(lens.zoom / 2)));

  const float span = farthest_ - nearest_;
  depthShift_ = lens.orthographic ? span * kEvenShareWithout : nearest_ + span * kEvenShareWithPerspective;
  slicesPerOctave_ = static_cast<float>(litSlices) / std::log2(1 + span / depthShift_);
  for (int slice = 1; slice < size_.z; ++slice) {
    sliceStarts_[static_cast<std::size_t>(slice)] =
        nearest_ + depthShift_ * (std::exp2(static_cast<float>(slice - 1) / slicesPerOctave_) - 1);
  }
}

// False if the lists would be too long, and the grid could be coarser.
bool LightGrid::findRuns() {
  const bool coarsest = size_ == glm::ivec3(1, 1, 3), flat = view_.lens.orthographic;
  runs_.clear();
  entries_ = 0;
  for (const Volume& light : volumes_) {
    const float front = std::max(light.center.z - light.radius, nearest_);
    const float back = std::min(light.center.z + light.radius, farthest_);
    if (!(front <= back)) continue;
    for (int slice = sliceAt(front), last = sliceAt(back); slice <= last; ++slice) {
      const auto index = static_cast<std::size_t>(slice);
      const float from = std::max(sliceStarts_[index], front), to = std::min(sliceStarts_[index + 1], back);
      addLayer(light, {slice, from, to, flat ? 1 : from, flat ? 1 : to});
    }
    if (entries_ > kMostGridEntries && !coarsest) return false;
  }
  return true;
}

// The sphere is narrowed to its widest circle in the layer, and that to its widest chord in each row.
void LightGrid::addLayer(const Volume& light, const Layer& layer) {
  const Vec3 center = light.center;
  const float behind = gapBetween(center.z, layer.from, layer.to);
  const float circleSquared = std::max(light.radius * light.radius - behind * behind, 0.0f);
  const float circle = std::sqrt(circleSquared);
  const glm::ivec2 rows = cellsOver(1, center.y - circle, center.y + circle, layer);
  for (int row = rows[0]; row < rows[1]; ++row) {
    const Vec2 rowSpan = spanOf(1, row, layer);
    const float beside = gapBetween(center.y, rowSpan[0], rowSpan[1]);
    const float chord = std::sqrt(std::max(circleSquared - beside * beside, 0.0f));
    const glm::ivec2 columns = cellsOver(0, center.x - chord, center.x + chord, layer);
    int first = columns[0], end = columns[1];
    while (light.cone && first < end && !coneReaches(light, layer, rowSpan, first)) ++first;
    while (light.cone && first < end && !coneReaches(light, layer, rowSpan, end - 1)) --end;
    if (first >= end) continue;
    const int start = (layer.slice * size_.y + row) * size_.x;
    runs_.push_back(
        {static_cast<std::uint32_t>(start + first), static_cast<std::uint32_t>(start + end), light.address});
    entries_ += runs_.back().end - runs_.back().first;
  }
}

// Whether the cone touches a sphere around the cluster.
bool LightGrid::coneReaches(const Volume& light, const Layer& layer, Vec2 rowSpan, int column) const {
  const Vec2 columnSpan = spanOf(0, column, layer);
  const Vec3 least(columnSpan[0], rowSpan[0], layer.from), most(columnSpan[1], rowSpan[1], layer.to);
  const Vec3 offset = (least + most) / 2.0f - light.apex;
  const float along = glm::dot(offset, light.axis), across = glm::length(offset - light.axis * along);
  const float radius = glm::distance(least, most) / 2;
  return across * light.cosine - along * light.sine <= radius && along >= -radius;
}

// A counting sort. Each cluster's word counts up to the end of its list, and is then filled back down to the start.
void LightGrid::fillLists() {
  const auto clusters = static_cast<std::size_t>(size_.x) * static_cast<std::size_t>(size_.y * size_.z);
  words_.resize(clusters + 1 + entries_);
  std::uint32_t* const words = words_.data();
  std::fill_n(words, clusters + 1, 0u);
  for (const Run& run : runs_) {
    ++words[run.first];
    --words[run.end];
  }
  std::uint32_t count = 0, end = static_cast<std::uint32_t>(clusters + 1);
  for (std::size_t cluster = 0; cluster <= clusters; ++cluster) {
    count += words[cluster];
    words[cluster] = end += count;
  }
  for (std::size_t i = runs_.size(); i-- > 0;) {
    const Run run = runs_[i];
    for (std::uint32_t cluster = run.first; cluster < run.end; ++cluster) words[--words[cluster]] = run.address;
  }
}

int LightGrid::sliceAt(float depth) const {
  return cellAt(1 + std::log2(1 + (depth - nearest_) / depthShift_) * slicesPerOctave_, 1, size_.z - 2);
}

// The first column or row, and the one after the last, that hold these metres anywhere in the layer.
glm::ivec2 LightGrid::cellsOver(int axis, float from, float to, const Layer& layer) const {
  const float middle = static_cast<float>(size_[axis]) / 2;
  const float least = from / (from < 0 ? layer.nearDivisor : layer.farDivisor);
  const float most = to / (to > 0 ? layer.nearDivisor : layer.farDivisor);
  return {cellAt(middle + least * cellsPerUnit_[axis], 0, size_[axis]),
          cellAt(middle + most * cellsPerUnit_[axis] + 1, 0, size_[axis])};
}

// The other way round: the metres that a column or row holds anywhere in the layer.
Vec2 LightGrid::spanOf(int axis, int cell, const Layer& layer) const {
  const float width = 1 / cellsPerUnit_[axis];
  const float least = (static_cast<float>(cell) - static_cast<float>(size_[axis]) / 2) * width, most = least + width;
  return {least * (least < 0 ? layer.farDivisor : layer.nearDivisor),
          most * (most > 0 ? layer.farDivisor : layer.nearDivisor)};
}

}  // namespace tercet::detail
