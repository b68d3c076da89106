#include "world/assets/asset_updates.h"

#include "assets/animation/rig.h"
#include "assets/asset_sources.h"
#include "world/hud/hud_sync.h"
#include "world/world_state.h"

namespace tercet::detail {

AssetUpdates::AssetUpdates(WorldState& state) : state_(state) { attachTo(this); }

AssetUpdates::~AssetUpdates() {
  loads.abandon();
  attachTo(nullptr);
}

void AssetUpdates::attachTo(AssetHost* host) {
  AssetSources::attach(state_.meshes, state_.materials, state_.effects, host);
  state_.graph.renderers.follow(host ? &host->versions : nullptr);
}

void AssetUpdates::setRules(LoadingRules rules) {
  using Mode = FileWatcher::Mode;
  repeatable_ = rules.repeatable;
  watcher.setMode(!rules.reload ? Mode::Off : rules.repeatable ? Mode::OnDeliver : Mode::OnThread);
}

void AssetUpdates::beginTick(std::optional<std::uint64_t> finishedLoads) {
  watcher.deliver();
  loads.deliver(repeatable_, finishedLoads);
}

void AssetUpdates::endTick() {
  versions.meshes.forgetDead(2);
  versions.images.forgetDead(2);
}

void AssetUpdates::replace(const MeshPtr& old, const MeshPtr& fresh) {
  const MeshPtr before = versions.meshes.latest(old);
  versions.meshes.publish(before, fresh);
  state_.looks.refresh(state_.graph.renderers.replace(*before, fresh));
  // This looks at every animated object, which a flag that waves in each tick must not cost.
  if (Rig::of(before.get())) state_.animators.meshReplaced(fresh);
}

void AssetUpdates::replace(const ImagePtr& old, const ImagePtr& fresh) {
  const ImagePtr before = versions.images.latest(old);
  versions.images.publish(before, fresh);
  state_.hud->imageReplaced(before, fresh);
  state_.looks.refresh(state_.graph.renderers.replace(*before, fresh));
}

std::vector<ShaderForm> AssetUpdates::formsInUse(const Effect& effect) const { return state_.looks.formsInUse(effect); }

void AssetUpdates::shadersChanged(const Effect& effect) { state_.looks.refreshUsersOf(effect); }

}  // namespace tercet::detail
