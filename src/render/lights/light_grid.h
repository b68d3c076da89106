#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/scratch_vector.h"
#include "render/lights/placed_light.h"
#include "render/view.h"

namespace tercet::detail {

// Cuts a view into clusters, by column, row and slice of depth, and lists the lights that reach each.
// The slices span only the depths that the lights do, with an empty one before them and after.
class LightGrid {
 public:
  // The first part of TercetLighting in light_data.hlsli.
  struct Constants {
    Vec4 origin, forward, right, up, slicing, size;
  };

  // Each cluster lists the addresses of its lights in the order given.
  void build(const View& view, std::span<const PlacedLight> lights);

  // tercetLightGrid: where each cluster's list starts and where the last one ends, and then the lists.
  std::span<const std::uint32_t> words() const { return words_; }
  Constants constants() const;

 private:
  static constexpr int kMostSlices = 32;

  // A light in the view's space, with depth for z.
  struct Volume {
    Vec3 center;
    float radius;
    Vec3 apex, axis;
    float cosine, sine;
    bool cone;
    std::uint32_t address;
  };

  // The part of a slice that a light's depths overlap, and what perspective divides by at its two faces.
  struct Layer {
    int slice;
    float from, to;
    float nearDivisor, farDivisor;
  };

  // Neighbours in a row that one light reaches.
  struct Run {
    std::uint32_t first, end, address;
  };

  void takeLights(std::span<const PlacedLight> lights);
  void divide(int coarseness);
  bool findRuns();
  void addLayer(const Volume& light, const Layer& layer);
  bool coneReaches(const Volume& light, const Layer& layer, Vec2 rowSpan, int column) const;
  void fillLists();

  int sliceAt(float depth) const;
  glm::ivec2 cellsOver(int axis, float from, float to, const Layer& layer) const;
  Vec2 spanOf(int axis, int cell, const Layer& layer) const;

  View view_;
  std::vector<Volume> volumes_;
  float nearest_ = 0, farthest_ = 1;  // of the depths that are lit

  glm::ivec3 size_{1};
  Vec2 cellsPerUnit_{1};  // a unit is a metre at a depth of 1, or at any depth with no perspective
  float depthShift_ = 1, slicesPerOctave_ = 0;
  std::array<float, kMostSlices + 1> sliceStarts_{};

  std::vector<Run> runs_;
  std::size_t entries_ = 0;
  ScratchVector<std::uint32_t> words_;
};

}  // namespace tercet::detail
