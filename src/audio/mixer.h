#pragma once

#include <AL/alc.h>

#include <map>
#include <set>

#include "audio/sound_stream.h"

namespace tercet::detail {

// An OpenAL device, whose sources are made to match a list of voices. One thread at a time may use it.
class Mixer {
 public:
  // These give null if there is no such device.
  static std::unique_ptr<Mixer> openSpeakers();
  static std::unique_ptr<Mixer> openLoopback(int rate);

  Mixer(const Mixer&) = delete;
  Mixer& operator=(const Mixer&) = delete;
  ~Mixer();

  // `speed` multiplies every pitch, and `seconds` have been played since the last call.
  void update(std::span<const Voice> voices, float speed, double seconds);

  // With no fade.
  void silence();

  bool busy() const;
  bool connected() const;

  // Of a loopback device: left and right by turns.
  void render(std::span<float> samples);

 private:
  class Current;
  enum class Phase : std::uint8_t { Free, Playing, Ringing, Fading };
  struct Channel {
    ALuint source = 0;
    Phase phase = Phase::Free;
    std::uint64_t run = 0;
    std::shared_ptr<const SoundClip> clip{};
    std::unique_ptr<SoundStream> stream{};
    bool ending = false;
    double fadeLeft = 0;  // seconds
  };

  Mixer(ALCdevice* device, ALCcontext* context) : device_(device), context_(context) {}
  static std::unique_ptr<Mixer> around(ALCdevice* device, std::vector<ALCint> attributes);

  void retire(Channel& channel, std::span<const Voice> voices, double seconds);
  Channel* freeChannel();
  void start(Channel& channel, const Voice& voice);
  void steer(Channel& channel, const Voice& voice, float speed);
  void release(Channel& channel);
  ALuint bufferOf(const std::shared_ptr<const SoundClip>& clip);
  void warnOnce(const Error& error);

  ALCdevice* device_;
  ALCcontext* context_;
  std::vector<Channel> channels_;
  std::map<std::shared_ptr<const SoundClip>, ALuint> buffers_;
  std::set<std::string> warned_;  // files
};

}  // namespace tercet::detail
