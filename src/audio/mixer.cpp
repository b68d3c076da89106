#include "audio/mixer.h"

#include <AL/alext.h>

#include <algorithm>

#include "core/files.h"

namespace tercet::detail {
namespace {

// Besides the voices, there are those that are fading or ringing out.
constexpr int kMaxChannels = 2 * kMaxVoices;

// OpenAL spreads a change of gain over its next block. A source is stopped only after that, so that it does not click.
constexpr double kSecondsToFadeChannel = 0.06;

// A sound this near comes from all round, so one that passes through the listener does not jump from ear to ear.
constexpr float kSoundRadius = 0.5f;

constexpr float kSlowestPlayback = 1.0f / 64, kFastestPlayback = 8;

template <class Function>
Function alcFunction(const char* name) {
  return reinterpret_cast<Function>(alcGetProcAddress(nullptr, name));
}

}  // namespace

// A context of the thread, and not of the process, lets each world have its own.
class Mixer::Current {
 public:
  explicit Current(const Mixer& mixer) { set()(mixer.context_); }
  Current(const Current&) = delete;
  Current& operator=(const Current&) = delete;
  ~Current() { set()(nullptr); }

  static PFNALCSETTHREADCONTEXTPROC set() {
    static const auto function = alcFunction<PFNALCSETTHREADCONTEXTPROC>("alcSetThreadContext");
    return function;
  }
};

std::unique_ptr<Mixer> Mixer::openSpeakers() { return around(alcOpenDevice(nullptr), {}); }

std::unique_ptr<Mixer> Mixer::openLoopback(int rate) {
  const auto open = alcFunction<LPALCLOOPBACKOPENDEVICESOFT>("alcLoopbackOpenDeviceSOFT");
  return around(open ? open(nullptr) : nullptr, {ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT, ALC_FORMAT_TYPE_SOFT,
                                                 ALC_FLOAT_SOFT, ALC_FREQUENCY, rate, ALC_HRTF_SOFT, ALC_FALSE});
}

std::unique_ptr<Mixer> Mixer::around(ALCdevice* device, std::vector<ALCint> attributes) {
  if (!device) return nullptr;
  attributes.insert(attributes.end(), {ALC_MONO_SOURCES, kMaxChannels, ALC_OUTPUT_LIMITER_SOFT, ALC_TRUE, 0});
  ALCcontext* context = Current::set() ? alcCreateContext(device, attributes.data()) : nullptr;
  if (!context) {
    alcCloseDevice(device);
    return nullptr;
  }
  return std::unique_ptr<Mixer>(new Mixer(device, context));
}

Mixer::~Mixer() {
  silence();
  {
    const Current current(*this);
    for (const Channel& channel : channels_) alDeleteSources(1, &channel.source);
    for (const auto& [clip, buffer] : buffers_) alDeleteBuffers(1, &buffer);
  }
  alcDestroyContext(context_);
  alcCloseDevice(device_);
}

void Mixer::update(std::span<const Voice> voices, float speed, double seconds) {
  const Current current(*this);
  for (Channel& channel : channels_) retire(channel, voices, seconds);
  for (const Voice& voice : voices) {
    const auto playing = std::ranges::find_if(
        channels_, [&](const Channel& channel) { return channel.phase == Phase::Playing && channel.run == voice.run; });
    const bool isNew = playing == channels_.end();
    Channel* channel = isNew ? freeChannel() : &*playing;
    if (!channel) continue;
    if (isNew) start(*channel, voice);
    steer(*channel, voice, speed);
    if (isNew && !voice.clip->streamed()) alSourcePlay(channel->source);
  }
}

// A device's clock is not the simulation's. A sound that gets to its end first keeps its channel, so that it does not
// begin again, and one that is behind is let finish.
void Mixer::retire(Channel& channel, std::span<const Voice> voices, double seconds) {
  if (channel.phase == Phase::Playing && std::ranges::find(voices, channel.run, &Voice::run) == voices.end()) {
    channel.phase = channel.ending && !channel.stream ? Phase::Ringing : Phase::Fading;
    channel.fadeLeft = kSecondsToFadeChannel;
    if (channel.phase == Phase::Fading) alSourcef(channel.source, AL_GAIN, 0);
  } else if (channel.phase == Phase::Fading) {
    channel.fadeLeft -= seconds;
    if (channel.fadeLeft <= 0) release(channel);
  } else if (channel.phase == Phase::Ringing) {
    ALint state = 0;
    alGetSourcei(channel.source, AL_SOURCE_STATE, &state);
    if (state != AL_PLAYING) release(channel);
  }
}

Mixer::Channel* Mixer::freeChannel() {
  if (const auto free = std::ranges::find(channels_, Phase::Free, &Channel::phase); free != channels_.end())
    return &*free;
  ALuint source = 0;
  if (channels_.size() < kMaxChannels) alGenSources(1, &source);
  if (source != 0) {
    alSourcei(source, AL_SOURCE_RELATIVE, AL_TRUE);
    alSourcef(source, AL_ROLLOFF_FACTOR, 0);
    alSourcef(source, AL_MAX_GAIN, 16);
    return &channels_.emplace_back(Channel{source});
  }
  const auto dying = std::ranges::max_element(channels_, {}, &Channel::phase);
  if (dying == channels_.end() || dying->phase == Phase::Playing) return nullptr;
  release(*dying);
  return &*dying;
}

void Mixer::start(Channel& channel, const Voice& voice) {
  const SoundClip& clip = *voice.clip;
  channel.phase = Phase::Playing;
  channel.run = voice.run;
  channel.clip = voice.clip;
  if (!clip.streamed()) {
    const std::int64_t frame = std::min(static_cast<std::int64_t>(voice.seconds * clip.rate), clip.frames - 1);
    alSourcei(channel.source, AL_BUFFER, static_cast<ALint>(bufferOf(voice.clip)));
    return alSourcei(channel.source, AL_SAMPLE_OFFSET, static_cast<ALint>(frame));
  }
  Result<std::unique_ptr<SoundStream>> stream = SoundStream::open(clip, voice.seconds);
  if (!stream) return warnOnce(stream.error());
  channel.stream = std::move(stream).value();
}

void Mixer::steer(Channel& channel, const Voice& voice, float speed) {
  const ALuint source = channel.source;
  channel.ending = voice.ending;
  alSourcef(source, AL_GAIN, voice.gain);
  alSourcef(source, AL_PITCH, std::clamp(voice.pitch * speed, kSlowestPlayback, kFastestPlayback));
  alSource3f(source, AL_POSITION, voice.position.x, voice.position.y, voice.position.z);
  alSourcef(source, AL_SOURCE_RADIUS, voice.positional ? kSoundRadius : 0);
  alSourcei(source, AL_SOURCE_SPATIALIZE_SOFT, voice.positional);
  alSourcei(source, AL_DIRECT_CHANNELS_SOFT, !voice.positional && voice.clip->channels == 2);
  alSourcei(source, AL_LOOPING, voice.loop && !voice.clip->streamed());
  if (!channel.stream) return;
  channel.stream->feed(source, voice.loop);
  if (channel.stream->damaged() && voice.clip->flaw.empty())
    warnOnce({toUtf8(voice.clip->file), "is damaged, so part of it is not heard"});
}

void Mixer::release(Channel& channel) {
  alSourceRewind(channel.source);
  alSourcei(channel.source, AL_BUFFER, 0);
  channel = {channel.source};
}

ALuint Mixer::bufferOf(const std::shared_ptr<const SoundClip>& clip) {
  if (const auto known = buffers_.find(clip); known != buffers_.end()) return known->second;

  // The clips of a world that has ended.
  std::erase_if(buffers_, [](const auto& entry) {
    const bool unused = entry.first.use_count() == 1;
    if (unused) alDeleteBuffers(1, &entry.second);
    return unused;
  });
  ALuint& buffer = buffers_[clip];
  alGenBuffers(1, &buffer);
  alBufferData(buffer, alFormatOf(clip->channels), clip->samples.data(),
               static_cast<ALsizei>(clip->samples.size() * sizeof(std::int16_t)), clip->rate);
  return buffer;
}

void Mixer::warnOnce(const Error& error) {
  if (warned_.insert(error.file).second) warn(error.message());
}

void Mixer::silence() {
  const Current current(*this);
  for (Channel& channel : channels_) release(channel);
}

bool Mixer::busy() const {
  return std::ranges::any_of(channels_, [](const Channel& channel) { return channel.phase != Phase::Free; });
}

bool Mixer::connected() const {
  ALCint connected = ALC_TRUE;
  alcGetIntegerv(device_, ALC_CONNECTED, 1, &connected);
  return connected != ALC_FALSE;
}

void Mixer::render(std::span<float> samples) {
  static const auto function = alcFunction<LPALCRENDERSAMPLESSOFT>("alcRenderSamplesSOFT");
  function(device_, samples.data(), static_cast<ALCsizei>(samples.size() / 2));
}

}  // namespace tercet::detail
