#include "world/audio/voice_picker.h"

#include "world/audio/sound_units.h"
#include "world/world_state.h"

namespace tercet::detail {
namespace {

// A source that has come within earshot is noticed within this many ticks, and at once if there are few.
constexpr std::size_t kTicksPerSoundSurvey = 16, kFewestSoundsSurveyed = 128;

constexpr float kInaudibleGain = 1e-4f;  // -80 dB
constexpr float kSpeedOfSound = 343;     // metres a second

// So that two sounds of about the same loudness do not take turns.
constexpr float kBonusForBeingHeard = 1.25f;

// Music and menus are never crowded out by a battle.
constexpr float kBonusForHavingNoPlace = 1e6f;

// The inverse of distance, bent so that it reaches zero at the far distance.
float gainAtDistance(float distance, const SoundOptions& options) {
  const float full = std::max(options.nearDistance, 0.01f);
  if (!(distance < options.farDistance)) return 0;
  if (distance <= full) return 1;
  const float along = (distance - full) / (options.farDistance - full);
  return full / distance * (1 - along * along);
}

}  // namespace

VoicePicker::~VoicePicker() { fallSilent(); }

void VoicePicker::addListener(Ref<SoundListener> listener) {
  std::erase_if(listeners_, [](const Ref<SoundListener>& other) { return !other; });
  listeners_.push_back(listener);
}

void VoicePicker::addOneShot(const SoundFile& file, std::optional<Vec3> position, const SoundOptions& options) {
  if (!file.clip || state_.mode == PlayMode::Rewind) return;
  Sound sound{.file = &file,
              .oneShot = true,
              .positional = position.has_value(),
              .position = position.value_or(Vec3(0)),
              .options = options};
  sound.options.volume = keptWithin(options.volume, 0, kLoudestVolume);
  sound.options.pitch = keptWithin(options.pitch, kLowestPitch, kHighestPitch);
  oneShots_.push_back(sound);
}

void VoicePicker::forgetPlaces() {
  const auto hadPlace = [](const Sound& sound) { return sound.oneShot && sound.positional; };
  std::erase_if(oneShots_, hadPlace);
  std::erase_if(heard_, hadPlace);
  upToDate_ = false;
}

void VoicePicker::pick(std::span<SoundSource* const> advancing, bool paused) {
  weighed = 0;
  const bool nothingPlays = advancing.empty() && oneShots_.empty() && heard_.empty();
  if (nothingPlays || !system_ || state_.mode == PlayMode::Rewind || !system_->heard()) return fallSilent();

  ++picks_;
  candidates_.clear();
  findEars();
  weighStarts(paused);
  weighHeard(paused);
  weighOneShots(paused);
  survey(advancing, paused, !upToDate_ || paused != wasPaused_);
  upToDate_ = true;
  wasPaused_ = paused;
  sendBest();
}

void VoicePicker::fallSilent() {
  starts_.clear();
  oneShots_.clear();
  heard_.clear();
  upToDate_ = false;
  if (voices_.empty()) return;
  voices_.clear();
  system_->play({});
}

// It must not ask the world for its camera, since that may spawn one. The stage has those of the last tick.
void VoicePicker::findEars() {
  ears_.clear();
  const auto add = [this](const Spatial& place, const Spatial& facing) {
    ears_.push_back({place.worldPosition(), glm::conjugate(facing.worldRotation())});
  };
  for (const Ref<SoundListener>& listener : listeners_) {
    if (listener && listener->on) add(*listener, listener->facing ? *listener->facing : *listener);
  }
  if (!ears_.empty()) return;

  const Ref<Camera> main = state_.graph.camera.as<Camera>();
  for (const StageCamera& staged : state_.stage.cameras) {
    const Spatial* camera =
        !staged.target && state_.graph.alive(staged.slot) ? state_.graph.object(staged.slot) : nullptr;
    if (camera && camera != main.get()) add(*camera, *camera);
  }
  if (main && (ears_.empty() || !main->target())) add(*main, *main);
}

// The latest start of a source is the one that counts.
void VoicePicker::weighStarts(bool paused) {
  for (; !starts_.empty(); starts_.pop_back()) {
    if (const Start& start = starts_.back(); start.source) weighSource(*start.source, {}, start.clock, paused);
  }
}

void VoicePicker::weighHeard(bool paused) {
  for (Sound& sound : heard_) {
    if (sound.source) weighSource(*sound.source, sound, std::nullopt, paused);
    if (!sound.oneShot) continue;
    sound.clock += nanosPerTick(sound.options.pitch, state_.tickRate);
    if (sound.clock < sound.file->length) oneShots_.push_back(sound);
  }
}

// One that gets no voice is forgotten: the rest of a bang is not worth starting later.
void VoicePicker::weighOneShots(bool paused) {
  std::size_t held = 0;
  for (Sound& sound : oneShots_) {
    if (!paused || !sound.positional) {
      weigh(sound);
    } else if (sound.run != 0 || held < kMaxVoices) {
      sound.run = 0;
      oneShots_[held++] = sound;
    }
  }
  oneShots_.resize(held);
}

void VoicePicker::survey(std::span<SoundSource* const> advancing, bool paused, bool all) {
  const std::size_t share = std::max(kFewestSoundsSurveyed, advancing.size() / kTicksPerSoundSurvey + 1);
  for (std::size_t left = all ? advancing.size() : std::min(share, advancing.size()); left > 0; --left) {
    if (++surveyed_ >= advancing.size()) surveyed_ = 0;
    weighSource(*advancing[surveyed_], {}, std::nullopt, paused);
  }
}

void VoicePicker::weighSource(SoundSource& source, Sound sound, std::optional<std::int64_t> clock, bool paused) {
  if (std::exchange(source.weighedIn_, picks_) == picks_) return;
  if (!source.advancing() || !source.file_->clip || (paused && !source.whilePaused_)) return;
  sound.file = source.file_;
  sound.source = &source;
  sound.positional = source.positional;
  sound.loop = source.loop_;
  sound.position = source.positional ? source.worldPosition() : Vec3(0);
  sound.options = {source.group,        source.gain(),      source.pitch_,
                   source.nearDistance, source.farDistance, source.priority};
  sound.clock = clock ? *clock : source.clock();
  weigh(sound);
}

void VoicePicker::weigh(Sound sound) {
  ++weighed;
  const float reach = sound.positional ? reachOf(sound) : 1;
  sound.gain = reach * sound.options.volume * settings.volumeOf(sound.options.group) * settings.master;
  // What fades in from silence has a voice from its start.
  const bool rises = sound.source && sound.options.volume == 0 && sound.source->volume() > 0 && reach > 0;
  if (sound.gain < kInaudibleGain && !rises) return;

  // Most sounds die away, so a new one counts for more than the tail of an old one.
  const double played = static_cast<double>(sound.clock) / static_cast<double>(sound.file->length);
  sound.score = sound.gain * keptWithin(sound.options.priority, 0, 1e6f);
  if (sound.oneShot) sound.score *= static_cast<float>(1 - played);
  if (sound.run != 0) sound.score *= kBonusForBeingHeard;
  if (!sound.positional) sound.score = (sound.score + 1) * kBonusForHavingNoPlace;
  sound.order = static_cast<std::uint32_t>(candidates_.size());
  candidates_.push_back(sound);
}

// Finds the nearest ears, and gives the share of the sound that gets to them.
float VoicePicker::reachOf(Sound& sound) const {
  float distance = std::numeric_limits<float>::infinity();
  for (std::uint32_t i = 0; i < ears_.size(); ++i) {
    const float toThese = glm::distance(sound.position, ears_[i].position);
    if (!(toThese < distance)) continue;
    distance = toThese;
    sound.ears = i;
  }

  // Of two ticks' speeds it takes the slower, so that a teleport or a cut to another camera makes no chirp.
  const float receding = sound.run != 0 ? (distance - sound.distance) / state_.tickSeconds : 0;
  const float steady = std::clamp(0.0f, std::min(receding, sound.receding), std::max(receding, sound.receding));
  sound.shift = 1 / keptWithin(1 + settings.doppler * steady / kSpeedOfSound, 0.5f, 2);
  sound.receding = receding;
  sound.distance = distance;
  return gainAtDistance(distance, sound.options);
}

void VoicePicker::sendBest() {
  const auto count = std::min(std::ssize(candidates_), std::ptrdiff_t{settings.voices});
  std::ranges::partial_sort(candidates_, candidates_.begin() + count, [](const Sound& a, const Sound& b) {
    return a.score != b.score ? a.score > b.score : a.order < b.order;
  });
  heard_.assign(candidates_.begin(), candidates_.begin() + count);
  if (heard_.empty() && voices_.empty()) return;

  voices_.clear();
  for (Sound& sound : heard_) {
    const bool begins = sound.run == 0;
    if (begins) sound.run = system_->newRun();
    const std::int64_t step = nanosPerTick(sound.options.pitch, state_.tickRate);
    voices_.push_back({.run = sound.run,
                       .clip = sound.file->clip,
                       .seconds = secondsOfNanos(sound.clock),
                       .gain = sound.gain,
                       .pitch = sound.options.pitch,
                       .positional = sound.positional,
                       .loop = sound.loop,
                       .begins = begins,
                       .ending = !sound.loop && sound.file->length - sound.clock <= 2 * step});
    if (!sound.positional) continue;
    voices_.back().position = ears_[sound.ears].fromWorld * (sound.position - ears_[sound.ears].position);
    voices_.back().pitch *= sound.shift;
  }
  system_->play(voices_);
}

}  // namespace tercet::detail
