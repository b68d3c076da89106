#pragma once

#include <tercet/scene/camera.h>

#include "frame/stage.h"
#include "world/history.h"
#include "world/screen/screen_chain_maker.h"

namespace tercet::detail {

// The cameras that draw, and what they were like in the last tick.
class Cameras {
 public:
  explicit Cameras(LookMaker& looks) : looks_(looks) {}

  void add(Ref<Camera> camera);
  void remove(Ref<Camera> camera);
  std::vector<Ref<Camera>> added() const;

  // Gives a new main camera the place and settings of the last.
  void inherit(Camera& camera) const;

  // Those that draw into images come first, so that the others show this frame's images. Then `main`, then the rest.
  void write(Ref<Camera> main, std::vector<StageCamera>& staged);

 private:
  struct Entry {
    Ref<Camera> camera{};
    History<float> zoom{};
    ScreenChainMaker screen{};
    StageCamera last{};
  };

  void advance(Entry& entry);

  LookMaker& looks_;
  Entry main_;
  Transform mainPose_{.position = {0, 0, 5}};
  std::vector<Entry> added_;
};

}  // namespace tercet::detail
