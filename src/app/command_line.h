#pragma once

#include <tercet/app/settings.h>

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/game_thread.h"

namespace CLI {
class App;
}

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

  Settings settings;
  RunOptions run;
  std::string screenshot;

 private:
  std::unique_ptr<CLI::App> parser_;
  std::vector<std::string> arguments_;  // last first, as CLI11 takes them
  bool realTime_ = false;
};

}  // namespace tercet::detail
