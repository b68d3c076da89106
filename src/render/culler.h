#pragma once

#include "core/jobs.h"
#include "render/animation/poser.h"
#include "render/draw_list.h"
#include "render/instance_table.h"
#include "render/render_scene.h"
#include "render/view.h"
#include "spatial/box_filters.h"

namespace tercet::detail {

// Walks the visible part of a RenderScene, composing the matrices that the InstanceTable lacks.
class Culler {
 public:
  Culler(RenderScene& scene, InstanceTable& instances, Poser& poser, Jobs& jobs)
      : scene_(scene), instances_(instances), poser_(poser), jobs_(jobs) {}

  void cull(const View& view, DrawList& list);

  // The world matrix of any slot, seen or not, without its own scale.
  Affine worldPose(std::uint32_t slot, float phase) const;

 private:
  // An object with none of these is drawn with no more questions once its partition has found it.
  static constexpr std::uint32_t kNeedsVisit =
      RenderScene::kGroup | RenderScene::kLayered | RenderScene::kBlended | RenderScene::kPosed | RenderScene::kLight;

  // How many objects ahead memory is asked for. Those that a partition finds lie anywhere in the arrays.
  static constexpr std::size_t kLookAhead = 16;

  // What a group hands down to its children.
  struct Space {
    Affine world = Affine::identity();
    std::uint32_t slot = kNone;
    std::uint32_t layers = 0;
    std::uint32_t validFrom = 0;  // the lowest serial number of an instance that is up to date
    bool changing = false;        // with the phase
    bool mirrored = false;
    bool inside = false;  // the frustum, wholly
  };

  struct Found {
    std::uint32_t slot, look, flags;
  };

  struct ToNote {
    std::uint32_t id;
    DrawList::Item item;
  };

  void visitChildren(const Space& space);
  void visitListed(const Space& space, std::span<const std::uint32_t> children);
  void findInPartition(const Space& space, RenderScene::Group& group, const Frustum& frustum);
  void findFliers(const Frustum& frustum);
  bool isPlain(const Space& space) const;
  void writeNotes(ClusterTree& notes);
  void visitFound(const Space& space, ClusterTree* notes);
  void compose(std::span<const Found> found, Space parent, DrawList::Item* items, std::uint32_t firstInstance) const;
  void composeMovers(const Space& space);
  void visit(std::uint32_t slot, const Space& space, bool tested);
  void emit(std::uint32_t slot, const Space& own);
  std::uint32_t levelOf(std::uint32_t look, Vec3 position, float reach, float stray = 0) const;
  Space enter(std::uint32_t slot, const Space& space) const;

  RenderScene& scene_;
  InstanceTable& instances_;
  Poser& poser_;
  Jobs& jobs_;

  // For one call of cull().
  View view_;
  Frustum frustum_;
  FrustumFilter filter_{Frustum{}};
  DrawList* list_ = nullptr;

  std::vector<Space> pending_;
  std::vector<std::uint32_t> ids_, found_, rested_;  // the first are the partition's for the second
  ScratchVector<Found> others_;
  LargeVector<ToNote> toNote_;
};

}  // namespace tercet::detail
