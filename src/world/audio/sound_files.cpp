#include "world/audio/sound_files.h"

#include <utility>

#include "core/files.h"
#include "world/audio/sound_units.h"

namespace tercet::detail {

const SoundFile& SoundFiles::get(std::string_view name) {
  const Entry& entry = entryOf(name);
  if (!entry.reading || std::exchange(entry.reading->warned, true)) return entry.file;
  if (const SoundClip* clip = entry.file.clip.get(); !clip) {
    warn(entry.reading->clip.error().message() + "; the sound is left out");
  } else if (!clip->flaw.empty()) {
    warn(Error{toUtf8(clip->file), clip->flaw}.message());
  }
  return entry.file;
}

Result<float> SoundFiles::load(std::string_view name) {
  const Entry& entry = entryOf(name);
  if (name.empty()) return Error{.cause = "a sound's file has no name"};
  if (entry.reading && !entry.reading->clip) return entry.reading->clip.error();
  return static_cast<float>(secondsOfNanos(entry.file.length));
}

SoundFiles::Entry& SoundFiles::entryOf(std::string_view name) {
  if (const auto known = byName_.find(name); known != byName_.end()) return known->second;
  Entry entry{{std::string(name)}, system_ && !name.empty() ? &read(name) : nullptr};
  if (entry.reading && entry.reading->clip) {
    entry.file.clip = entry.reading->clip.value();
    entry.file.length = entry.file.clip->frames * kNanosPerSecond / entry.file.clip->rate;
  }
  return byName_.emplace(name, std::move(entry)).first->second;
}

SoundFiles::Reading& SoundFiles::read(std::string_view name) {
  const Result<std::filesystem::path> path = root_.find(name);
  const std::string key = path ? toUtf8(path.value()) : path.error().message();
  if (const auto known = byPath_.find(key); known != byPath_.end()) return known->second;
  return byPath_.emplace(key, Reading{path ? system_->load(path.value()) : path.error()}).first->second;
}

}  // namespace tercet::detail
