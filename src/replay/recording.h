// A recording, and the parts of its file. docs/recording.md has the format.
#pragma once

#include <tercet/core/result.h>

#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "replay/play_log.h"

namespace tercet::detail {

inline constexpr std::uint32_t kRecordingVersion = 1;

// All that a run starts from, other than its program and its assets.
struct RecordingStart {
  std::string title{}, program{};
  std::string engineVersion{};
  std::uint64_t checkVersion = 0;  // how its checks were made
  std::uint64_t seed = 1;
  double tickRate = 60;
  glm::ivec2 windowSize{1};   // in points
  glm::ivec2 pictureSize{1};  // in pixels
  std::string workingFolder{};
  std::string assetRoot{};                                     // empty unless --assets gave it
  std::vector<std::pair<std::string, std::string>> options{};  // the game's own: each name and value
  std::string savedGame{};  // the whole file that is loaded after the set-up; empty for none

  bool operator==(const RecordingStart&) const = default;
};

struct Recording {
  RecordingStart start{};
  PlayLog log{};
  bool ended = false;         // if not, the game crashed or the file was cut
  std::uint64_t endHash = 0;  // of the whole world; 0 if it has none
};

// A file that ends within a part gives all before that part. `name` stands for it in an error.
Result<Recording> decodeRecording(std::span<const std::byte> bytes, const std::string& name);
Result<Recording> readRecording(const std::filesystem::path& file);

// Makes a file's bytes, part by part.
class RecordingEncoder {
 public:
  explicit RecordingEncoder(const RecordingStart& start);

  // From the last position given.
  void addPlay(const PlayLog& log, const PlayLog::Position& to);
  void addEnd(std::uint64_t hash);

  const PlayLog::Position& position() const { return position_; }

  // Those that have been made since the caller last emptied it.
  std::vector<std::byte> bytes;

 private:
  void closePart();

  std::vector<std::byte> part_;
  std::uint64_t checksum_ = 0;
  PlayLog::Position position_;
};

}  // namespace tercet::detail
