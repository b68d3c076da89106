#pragma once

#include <tercet/assets/asset_root.h>

#include <map>
#include <string>
#include <unordered_map>

#include "frame/sound/sound_system.h"

namespace tercet::detail {

// A file under one of its names.
struct SoundFile {
  std::string name{};
  std::shared_ptr<const SoundClip> clip{};  // null if it cannot be played
  std::int64_t length = 0;                  // nanoseconds
};

// Every sound that a world has named. Each file is read once, and warned of once.
class SoundFiles {
 public:
  explicit SoundFiles(const AssetRoot& root) : root_(root) {}

  // Until then, as in a world that only tries a level out, every file is silent and none is warned of.
  void use(SoundSystem& system) { system_ = &system; }

  // It lasts as long as the world.
  const SoundFile& get(std::string_view name);
  Result<float> load(std::string_view name);

 private:
  struct Reading {
    Result<std::shared_ptr<const SoundClip>> clip;
    bool warned = false;
  };
  struct Entry {
    SoundFile file;
    Reading* reading = nullptr;
  };
  struct NameHash : std::hash<std::string_view> {
    using is_transparent = void;
  };

  Entry& entryOf(std::string_view name);
  Reading& read(std::string_view name);

  const AssetRoot& root_;
  SoundSystem* system_ = nullptr;
  std::unordered_map<std::string, Entry, NameHash, std::equal_to<>> byName_;
  std::map<std::string, Reading> byPath_;
};

}  // namespace tercet::detail
