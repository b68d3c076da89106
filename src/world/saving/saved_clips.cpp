#include <algorithm>
#include <cmath>

#include "core/archive.h"
#include "world/world_state.h"

namespace tercet::detail {
namespace {

struct SavedClips {
  std::uint32_t slot = kNone;
  Timeline timeline{};
  std::vector<std::string> names{};  // of the playbacks' clips, whose numbers may change with the model
  bool endIsDue = false;
};

void transferClips(Archive& archive, SavedClips& clips) {
  archive(clips.slot, clips.names, clips.endIsDue, clips.timeline.pausedAt);
  archive.list(clips.timeline.playbacks, [&](Playback& each) {
    archive(each.clip, each.loop, each.start, each.time, each.rate, each.fadeStart, each.fadeTicks);
    archive.require(std::isfinite(each.start + each.time + each.rate + each.fadeStart + each.fadeTicks));
  });
  archive.require(clips.names.size() == clips.timeline.playbacks.size());
}

}  // namespace

void Animators::save(Archive& archive) {
  std::vector<SavedClips> saved;
  for (const auto& [slot, animated] : animated_) {
    if (!animated.rig || !state_.graph.alive(slot)) continue;
    SavedClips& clips =
        saved.emplace_back(SavedClips{slot, animated.player.timeline(), {}, animated.player.endIsDue()});
    for (const Playback& playback : clips.timeline.playbacks)
      clips.names.emplace_back(playback.clip == Playback::kSavedPose ? "" : animated.rig->clipName(playback.clip));
  }
  std::ranges::sort(saved, {}, &SavedClips::slot);
  archive.list(saved, [&](SavedClips& clips) { transferClips(archive, clips); });
}

void Animators::restore(Archive& archive) {
  std::vector<SavedClips> saved;
  archive.list(saved, [&](SavedClips& clips) { transferClips(archive, clips); });
  for (SavedClips& clips : saved) {
    if (!archive.sound() || clips.slot >= state_.graph.slotCount() || !state_.graph.alive(clips.slot)) continue;
    Animated& animated = edit(clips.slot);
    if (!animated.rig) continue;
    float duration = 0;
    for (std::size_t i = 0; i < clips.names.size(); ++i) {
      std::uint32_t& clip = clips.timeline.playbacks[i].clip;
      const bool known = clip < animated.rig->clips.size() && animated.rig->clipName(clip) == clips.names[i];
      if (clip != Playback::kSavedPose && !known)
        clip = animated.rig->findClip(clips.names[i]).value_or(Playback::kSavedPose);
      duration = clip == Playback::kSavedPose ? 0 : animated.rig->clips[clip].duration();
    }
    animated.player.restore(std::move(clips.timeline), duration, clips.endIsDue);
    playerChanged(clips.slot, animated);
  }
}

}  // namespace tercet::detail
