// All that a world knows of decoders and sound devices.
#pragma once

#include <tercet/core/math.h>
#include <tercet/core/result.h>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <vector>

namespace tercet::detail {

inline constexpr int kMaxVoices = 128;

// It never changes, so any thread may read it.
struct SoundClip {
  std::filesystem::path file;
  int rate = 0, channels = 0;
  std::int64_t frames = 0;
  std::vector<std::int16_t> samples{};  // interleaved; none if it is read from the file as it plays
  std::string flaw{};                   // what is wrong with a file that can still be played

  bool streamed() const { return samples.empty(); }
};

// One sound, as it is to be heard in this tick.
struct Voice {
  std::uint64_t run = 0;  // the same from tick to tick, as long as it plays without a break
  std::shared_ptr<const SoundClip> clip{};
  double seconds = 0;  // into the clip; it counts only as a run begins
  Vec3 position{0};    // in the listener's space. It gives the direction alone, since `gain` allows for distance.
  float gain = 1, pitch = 1;
  bool positional = false, loop = false;
  bool begins = false;  // this is the first tick of its run
  bool ending = false;  // it is about to reach its end, so if it is missing next it is left to ring out
};

// A world tells it the whole of what is heard, and never asks what has become of it. So a device may come late, go and
// come back, or be missing, and no game can tell.
class SoundSystem {
 public:
  virtual ~SoundSystem() = default;

  virtual Result<std::shared_ptr<const SoundClip>> load(const std::filesystem::path& file) = 0;

  // Whether anyone may be listening to this tick.
  virtual bool heard() const = 0;

  // These take the place of the last voices. After an empty list, it is called again only when there is a sound.
  virtual void play(std::span<const Voice> voices) = 0;

  // No two worlds of one system use the same number.
  std::uint64_t newRun() { return ++runs_; }

 private:
  std::uint64_t runs_ = 0;
};

}  // namespace tercet::detail
