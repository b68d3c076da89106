#pragma once

#include <tercet/app/settings.h>

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "app/run_options.h"

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace tercet::detail {

// The flags that every program takes, and a game's own.
class CommandLine {
 public:
  CommandLine(int argc, const char* const* argv, Settings defaults);
  ~CommandLine();

  void add(const std::string& name, bool& value, const std::string& help);
  void add(const std::string& name, int& value, const std::string& help, int lowest, int highest);
  void add(const std::string& name, std::string& value, const std::string& help);

  // Fills in the fields below. Returns an exit status if the program is to end here, having said why.
  std::optional<int> parse();

  // After parse(): takes from a recording whatever the command line has not given.
  Result<void> adopt(const RecordingStart& start);

  // Whether the game's own arguments hold text, all of which came from the recording.
  bool hasAdoptedText() const;

  // The name and value of each of the game's own, given or not.
  std::vector<std::pair<std::string, std::string>> gameOptions() const;

  const std::string& program() const { return program_; }

  // The working folder as the program began. The paths below are taken from it.
  const std::filesystem::path& folder() const { return folder_; }

  Settings settings;
  RunOptions run;
  std::filesystem::path screenshot, load, replay, givenAssetRoot;
  std::vector<std::string> levelsToCheck;  // as they were typed

 private:
  struct GameOption {
    CLI::Option* flag;
    std::variant<bool*, int*, std::string*> value;
    int lowest = 0, highest = 1;
  };

  void addPath(const std::string& name, std::filesystem::path& path, const std::string& kind, const std::string& help);
  void addTimeFlags();
  Result<void> adoptOption(const std::string& name, const std::string& text);
  bool given(const std::string& name) const;

  std::string program_;
  std::filesystem::path folder_;
  std::unique_ptr<CLI::App> parser_;
  std::vector<std::string> arguments_;  // last first, as CLI11 takes them
  std::vector<GameOption> gameOptions_;
  bool realTime_ = false;
};

}  // namespace tercet::detail
