#pragma once

#include <tercet/world/audio.h>

#include <optional>

#include "world/audio/sound_files.h"

namespace tercet::detail {

struct WorldState;

struct MixSettings {
  float master = 1, effects = 1, music = 1;
  float doppler = 1;
  int voices = 32;

  float volumeOf(SoundGroup group) const { return group == SoundGroup::Music ? music : effects; }
};

// Chooses the sounds that are heard in each tick, and tells the sound system. It changes nothing that a game can see.
// It weighs those that were heard, those that have just begun, and a rotating share of the other sources.
class VoicePicker {
 public:
  explicit VoicePicker(WorldState& state) : state_(state) {}
  VoicePicker(const VoicePicker&) = delete;
  VoicePicker& operator=(const VoicePicker&) = delete;
  ~VoicePicker();

  void use(SoundSystem& system) { system_ = &system; }

  void addListener(Ref<SoundListener> listener);
  void addOneShot(const SoundFile& file, std::optional<Vec3> position, const SoundOptions& options);

  // The scene has been replaced, so one-shots that had a place in it end.
  void forgetPlaces();

  // It has begun, resumed or jumped, at this point of its file.
  void noteStart(SoundSource& source, std::int64_t clock) { starts_.push_back({&source, clock}); }

  void pick(std::span<SoundSource* const> advancing, bool paused);

  MixSettings settings;
  std::size_t weighed = 0;  // sounds, in the last tick

 private:
  struct Ears {
    Vec3 position;
    Quat fromWorld;
  };
  struct Start {
    Ref<SoundSource> source;
    std::int64_t clock;
  };
  struct Sound {
    const SoundFile* file = nullptr;
    Ref<SoundSource> source{};
    bool oneShot = false, positional = false, loop = false;
    Vec3 position{0};
    SoundOptions options{};
    std::int64_t clock = 0;

    std::uint64_t run = 0;  // 0 until it is heard
    float gain = 0, score = 0;
    std::uint32_t ears = 0, order = 0;
    float distance = 0, receding = 0;  // metres, and metres a second
    float shift = 1;                   // of its pitch
  };

  void fallSilent();
  void findEars();
  void weighStarts(bool paused);
  void weighHeard(bool paused);
  void weighOneShots(bool paused);
  void survey(std::span<SoundSource* const> advancing, bool paused, bool all);
  void weighSource(SoundSource& source, Sound sound, std::optional<std::int64_t> clock, bool paused);
  void weigh(Sound sound);
  float reachOf(Sound& sound) const;
  void sendBest();

  WorldState& state_;
  SoundSystem* system_ = nullptr;
  std::vector<Ref<SoundListener>> listeners_;
  std::vector<Ears> ears_;
  std::vector<Start> starts_;
  std::vector<Sound> oneShots_;  // that are new, or held by a pause
  std::vector<Sound> heard_, candidates_;
  std::vector<Voice> voices_;
  std::uint64_t picks_ = 0;
  std::size_t surveyed_ = 0;
  bool upToDate_ = false, wasPaused_ = false;
};

}  // namespace tercet::detail
