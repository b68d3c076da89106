#pragma once

#include "frame/reports/reports.h"
#include "render/culler.h"
#include "spatial/built_in_partition.h"

namespace tercet::detail {

// Finds the bounds, or the partition cells, in a view whose centres are nearest in depth. It looks only about as deep
// as was enough the last time, so its cost follows the limit and not how much is in view.
class BoxFinder {
 public:
  enum class Kind : std::uint8_t { Mesh, Light, Group, Cell };

  struct Box {
    Affine world;
    Aabb local;
    float depth;
    Kind kind;
    bool kept;  // by the frustum that culls
  };

  BoxFinder(const RenderScene& scene, const Culler& culler, bool cells)
      : scene_(scene), culler_(culler), forCells_(cells) {}

  // In no set order. Valid until the next call. `eye` is what culls, if the view does not.
  std::span<const Box> find(const View& view, const std::optional<CullingEye>& eye, std::size_t limit);

  // Whether the limit left some out.
  bool more() const { return more_; }

 private:
  struct Space {
    Affine world;
    std::uint32_t slot, layers;
    bool reached;  // by culling
  };

  void search(float reach);
  void visitChildren(const Space& space);
  void visitPartition(const RenderScene::Group& group, const Space& space);
  void visit(std::uint32_t slot, const Space& parent, bool passed);
  Space enter(std::uint32_t slot, const Space& parent) const;
  void add(const Space& space, const Aabb& local, Kind kind, bool kept);
  bool keeps(const Space& space, const Aabb& local) const;

  const RenderScene& scene_;
  const Culler& culler_;
  bool forCells_;
  float reach_ = 16;  // metres beyond the near plane
  bool more_ = false;

  // For one search.
  View view_;
  Frustum frustum_;
  std::optional<Frustum> culling_;
  std::uint32_t cullingLayers_ = 0;
  float deepest_ = 0;
  std::vector<Space> pending_;
  std::vector<std::uint32_t> ids_, passed_;
  std::vector<PartitionCell> cells_;
  std::vector<Box> found_;
};

}  // namespace tercet::detail
