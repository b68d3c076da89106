#pragma once

#include <chrono>
#include <fstream>

#include "replay/recording.h"

namespace tercet::detail {

// Keeps a file up to date with a log. An older file of that name stays until the first flush(). If writing fails, it
// warns once and the game goes on.
class Recorder {
 public:
  // Whether a recording could be made there. It leaves nothing behind.
  static Result<void> canWrite(const std::filesystem::path& file);

  Recorder(std::filesystem::path file, RecordingStart start) : file_(std::move(file)), start_(std::move(start)) {}

  bool working() const { return !failed_; }
  bool begun() const { return encoder_.has_value(); }

  // Whether so much time has passed, in the game or on the clock, that it should be flushed up to `position`.
  bool due(const PlayLog::Position& position) const;

  // Makes the file reach at least `position`.
  void flush(const PlayLog& log, const PlayLog::Position& position);

  // The log has been cut, and the file must hold no more than it does.
  void followCut(const PlayLog& log);

  // `hash` is of the world at `position`, or 0.
  void finish(const PlayLog& log, const PlayLog::Position& position, std::uint64_t hash);

 private:
  void rewrite(const PlayLog& log, const PlayLog::Position& position);
  void append();
  void giveUp(const std::string& cause);

  std::filesystem::path file_;
  RecordingStart start_;
  std::optional<RecordingEncoder> encoder_;
  std::ofstream stream_;
  std::chrono::steady_clock::time_point flushed_;
  bool failed_ = false;
};

}  // namespace tercet::detail
