#pragma once

#include <tercet/scene/camera.h>

#include "frame/screen/screen_chain.h"
#include "world/look_maker.h"

namespace tercet::detail {

// Keeps one camera's chain up to date with its screen effects, and with their files and images.
class ScreenChainMaker {
 public:
  // Null if there is nothing to run. An effect that cannot be run is left out, with one warning.
  const std::shared_ptr<const ScreenChain>& update(std::span<const ScreenEffect> effects, LookMaker& looks);

 private:
  std::shared_ptr<const ScreenChain> make(LookMaker& looks);
  Look::Part backgroundMask();

  std::vector<ScreenEffect> effects_;
  std::uint64_t refreshes_ = 0;
  std::shared_ptr<const ScreenChain> chain_;
  std::shared_ptr<const Shader> maskShader_;
};

}  // namespace tercet::detail
