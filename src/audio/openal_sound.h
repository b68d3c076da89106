#pragma once

#include <atomic>

#include "core/function_ref.h"
#include "frame/sound/sound_system.h"

namespace tercet::detail {

class Mixer;
class Speakers;

// Decodes with libsndfile and mixes with OpenAL Soft. It does not call OpenAL until there is something to hear.
class OpenAlSound final : public SoundSystem {
 public:
  OpenAlSound();
  ~OpenAlSound() override;

  // From now on sounds go to the system's device, which the first of them opens. `speed` is that of the game's time.
  // Call it before other threads start.
  void useSpeakers(const std::atomic<float>& speed);

  // Calls `tick`, and then adds about that many samples of what it has played. Fractions are carried over.
  Result<void> capture(FunctionRef<void()> tick, int rate, double samples, std::vector<float>& left,
                       std::vector<float>& right);

  Result<std::shared_ptr<const SoundClip>> load(const std::filesystem::path& file) override;
  bool heard() const override { return speed_ || capturing_; }
  void play(std::span<const Voice> voices) override;

 private:
  const std::atomic<float>* speed_ = nullptr;
  std::unique_ptr<Speakers> speakers_;

  std::unique_ptr<Mixer> loopback_;
  std::vector<Voice> captured_;
  double samplesOwed_ = 0;
  bool capturing_ = false;
};

}  // namespace tercet::detail
