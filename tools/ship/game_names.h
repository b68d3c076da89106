#pragma once

#include <string>
#include <string_view>

namespace tercet::tool {

// What a new game is called in each place, given its folder's name.
struct GameNames {
  explicit GameNames(std::string_view folder);

  std::string project;  // lower-case ASCII letters, digits and underscores
  std::string program;  // the folder's name, but for signs and names that a build system would take for its own
};

// With their quotes, and standing for exactly `text`.
std::string cppString(std::string_view text);
std::string cmakeString(std::string_view text);

// Quoted only if it needs to be.
std::string shellWord(std::string_view text);

}  // namespace tercet::tool
