// The subcommands that start a game and ship it.
#pragma once

#include <tercet/core/result.h>

#include <string>

namespace tercet::tool {

struct NewOptions {
  std::string folder;
  std::string gitUrl{};  // the installed engine is used when empty
  std::string gitTag = "HEAD";
};

struct PackOptions {
  std::string program, output;
  std::string assets{};  // the folder "assets" beside the program when empty
  std::string name{};    // of the packed program; its own when empty
  bool systemLibraries = false, strip = false;
};

Result<void> newGame(const NewOptions& options);
Result<void> pack(const PackOptions& options);

}  // namespace tercet::tool
