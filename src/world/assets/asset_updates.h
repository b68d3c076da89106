#pragma once

#include "assets/loading/asset_host.h"

namespace tercet::detail {

struct WorldState;

struct LoadingRules {
  // No result may depend on how long a load takes: each is finished by the next tick, which waits for it.
  bool repeatable = true;
  bool reload = false;
};

// Brings finished loads and new versions of assets into the world.
class AssetUpdates final : public AssetHost {
 public:
  explicit AssetUpdates(WorldState& state);
  ~AssetUpdates();

  // Before anything is loaded.
  void setRules(LoadingRules rules);

  // Before any game code. Nowhere else does the work of another thread, or a change on disk, reach the world.
  // A replay says how many loads this tick finished.
  void beginTick(std::optional<std::uint64_t> finishedLoads);

  // After all of it, before the packet is written.
  void endTick();

 private:
  void replace(const MeshPtr& old, const MeshPtr& fresh) override;
  void replace(const ImagePtr& old, const ImagePtr& fresh) override;
  std::vector<ShaderForm> formsInUse(const Effect& effect) const override;
  void shadersChanged(const Effect& effect) override;

  void attachTo(AssetHost* host);

  WorldState& state_;
  bool repeatable_ = true;
};

}  // namespace tercet::detail
