#pragma once

#include <tercet/app/app.h>

#include "app/command_line.h"

namespace tercet::detail {

class Runtime;

// All that comes before and after a game's loop: its flags, the recording that they name, and its exit status.
class Launch {
 public:
  Launch(int argc, const char* const* argv, Settings settings) : flags(argc, argv, std::move(settings)) {}
  Launch(const Launch&) = delete;
  Launch& operator=(const Launch&) = delete;
  ~Launch();

  // These do as App's do. One of `setUp` and `script` is null.
  std::optional<int> readFlags();
  int run(const std::function<void(World&)>& setUp, const std::function<void(Lockstep&)>& script);

  CommandLine flags;

 private:
  int checkLevels() const;
  Result<void> adoptRecording();
  void enterRecordedFolder();
  Result<void> readSavedGame();
  Result<void> checkOutput() const;
  RecordingStart describeStart(const Runtime& runtime) const;
  int conclude(Runtime& runtime, const RunResult& result) const;

  bool leftFolder_ = false;
};

}  // namespace tercet::detail
