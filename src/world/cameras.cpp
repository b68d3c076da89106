#include "world/cameras.h"

#include <algorithm>

#include "scene/scene_graph.h"

namespace tercet::detail {

void Cameras::add(Ref<Camera> camera) {
  remove(camera);
  added_.push_back({camera});
}

void Cameras::remove(Ref<Camera> camera) {
  std::erase_if(added_, [&](const Entry& entry) { return entry.camera == camera; });
}

std::vector<Ref<Camera>> Cameras::added() const {
  std::vector<Ref<Camera>> cameras;
  for (const Entry& entry : added_) {
    if (entry.camera) cameras.push_back(entry.camera);
  }
  return cameras;
}

void Cameras::inherit(Camera& camera) const {
  camera.setTransform(mainPose_);
  camera.setLens(main_.last.lens);
  camera.setVisibleLayers(main_.last.layers);
  camera.setViewport(main_.last.viewport);
}

void Cameras::write(Ref<Camera> main, std::vector<StageCamera>& staged) {
  if (std::exchange(main_.camera, main) != main) main_.zoom = {};
  advance(main_);
  mainPose_ = {main->worldPosition(), main->worldRotation()};
  std::erase_if(added_, [](const Entry& entry) { return !entry.camera; });
  for (Entry& entry : added_) advance(entry);

  staged.clear();
  for (const bool intoImage : {true, false}) {
    if ((main_.last.target != nullptr) == intoImage) staged.push_back(main_.last);
    for (const Entry& entry : added_) {
      if ((entry.last.target != nullptr) == intoImage && entry.camera != main) staged.push_back(entry.last);
    }
  }
}

void Cameras::advance(Entry& entry) {
  const Camera& camera = *entry.camera;
  if (entry.last.lens.orthographic != camera.lens().orthographic) entry.zoom = {};
  entry.last = {.slot = SceneGraph::slotOf(camera),
                .layers = camera.visibleLayers(),
                .lens = camera.lens(),
                .zoom = entry.zoom.advance(camera.lens().zoom),
                .viewport = camera.viewport(),
                .target = camera.target(),
                .background = camera.background(),
                .screen = entry.screen.update(camera.screenEffects(), looks_)};
}

}  // namespace tercet::detail
