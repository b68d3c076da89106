#include "audio/openal_sound.h"

#include <array>

#include "audio/mixer.h"
#include "audio/quiet_libraries.h"
#include "audio/speakers.h"

namespace tercet::detail {

OpenAlSound::OpenAlSound() = default;
OpenAlSound::~OpenAlSound() = default;

void OpenAlSound::useSpeakers(const std::atomic<float>& speed) {
  quietOpenAl();
  speed_ = &speed;
}

Result<std::shared_ptr<const SoundClip>> OpenAlSound::load(const std::filesystem::path& file) {
  return readSoundClip(file);
}

void OpenAlSound::play(std::span<const Voice> voices) {
  if (capturing_) return captured_.assign(voices.begin(), voices.end());
  if (speed_ && !speakers_) speakers_ = std::make_unique<Speakers>(*speed_);
  if (speakers_) speakers_->play(voices);

  // A tick has gone unheard, so there is nothing for the next capture to carry on from.
  captured_.clear();
  if (loopback_) loopback_->silence();
}

Result<void> OpenAlSound::capture(FunctionRef<void()> tick, int rate, double samples, std::vector<float>& left,
                                  std::vector<float>& right) {
  if (!loopback_) loopback_ = Mixer::openLoopback(rate);
  if (!loopback_) return Error{.cause = "sound cannot be captured: this OpenAL lacks ALC_SOFT_loopback"};
  {
    struct Finish {
      bool& capturing;
      ~Finish() { capturing = false; }
    } finish{capturing_ = true};
    tick();
  }

  // In blocks, so that streams are fed however long a tick is.
  std::array<float, 2048> block;
  for (samplesOwed_ += samples; samplesOwed_ >= 1;) {
    const std::size_t count = std::min(block.size() / 2, static_cast<std::size_t>(samplesOwed_));
    loopback_->update(captured_, 1, static_cast<double>(count) / rate);
    loopback_->render(std::span(block).first(2 * count));
    for (std::size_t i = 0; i < count; ++i) {
      left.push_back(block[2 * i]);
      right.push_back(block[2 * i + 1]);
    }
    samplesOwed_ -= static_cast<double>(count);
  }
  return {};
}

}  // namespace tercet::detail
