#pragma once

#include <span>
#include <string_view>

namespace tercet::tool {

struct EmbeddedFile {
  std::string_view name, text;
};

// What is in tools/new_game.
std::span<const EmbeddedFile> gameTemplate();

// Of the engine and all that is compiled into it. The text is empty for one that the build did not find.
std::span<const EmbeddedFile> engineNotices();

// Where an installed command has its CMake package, from its own folder. Empty if this build installs nothing.
std::string_view packageFromCommand();

}  // namespace tercet::tool
