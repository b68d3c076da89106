#include "audio/speakers.h"

#include <algorithm>
#include <utility>

#include "audio/mixer.h"
#include "audio/quiet_libraries.h"

namespace tercet::detail {
namespace {

// Streams are filled at least this often.
constexpr std::chrono::milliseconds kSpeakerPeriod{20};
constexpr std::chrono::seconds kBetweenLooksForDevice{2};

// Opening a device takes a while, and the sound that it is opened for should be heard whole, but not long after.
constexpr std::chrono::milliseconds kLatestBeginning{300};

}  // namespace

void keepBeginnings(std::span<const Voice> missed, std::vector<Voice>& latest) {
  for (const Voice& voice : missed) {
    if (!voice.begins) continue;
    if (const auto same = std::ranges::find(latest, voice.run, &Voice::run); same != latest.end()) {
      same->seconds = voice.seconds;
      same->begins = true;
    } else if (voice.ending && latest.size() < kMaxVoices) {
      latest.push_back(voice);
    }
  }
}

Speakers::~Speakers() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  changed_.notify_one();
  thread_.join();
}

void Speakers::play(std::span<const Voice> voices) {
  {
    const std::lock_guard lock(mutex_);
    missed_.swap(waiting_);
    waiting_.assign(voices.begin(), voices.end());
    if (!std::exchange(isWaiting_, true)) {
      waitingSince_ = Time::now();
    } else if (Time::now() - waitingSince_ < kLatestBeginning) {
      keepBeginnings(missed_, waiting_);
    }
    missed_.clear();
  }
  changed_.notify_one();
}

// It leaves the first voices waiting until the device is open.
void Speakers::run() {
  quietAlsa();
  std::unique_ptr<Mixer> mixer = Mixer::openSpeakers();
  Time::time_point lastLook = Time::now(), lastUpdate = lastLook;
  std::vector<Voice> voices;
  while (await(voices, !voices.empty() || (mixer && mixer->busy()))) {
    if (mixer && !mixer->connected()) mixer.reset();
    if (!mixer && !voices.empty() && Time::now() - lastLook >= kBetweenLooksForDevice) {
      mixer = Mixer::openSpeakers();
      lastLook = Time::now();
    }
    if (!mixer) continue;
    const Time::time_point now = Time::now();
    const std::chrono::duration<double> played = now - std::exchange(lastUpdate, now);
    const float speed = speed_;
    mixer->update(speed > 0 ? std::span(voices) : std::span<Voice>(), speed, played.count());
  }
}

// False when it is time to close.
bool Speakers::await(std::vector<Voice>& voices, bool busy) {
  std::unique_lock lock(mutex_);
  const auto ready = [this] { return isWaiting_ || closing_; };
  if (busy) {
    changed_.wait_for(lock, kSpeakerPeriod, ready);
  } else {
    changed_.wait(lock, ready);
  }
  if (std::exchange(isWaiting_, false)) voices.swap(waiting_);
  return !closing_;
}

}  // namespace tercet::detail
