// The outside of a saved game's file. docs/saving.md has the format.
#pragma once

#include <tercet/levels/saved_game.h>

namespace tercet::detail {

inline constexpr std::uint64_t kSavedGameVersion = 1;

struct SaveHeader {
  std::string game{};
  double tickRate = 60;
  SavedGameInfo info{};
};

struct SaveFile {
  SaveHeader header{};
  std::uint64_t worldSize = 0;
  std::string_view packedWorld{};  // within the file's bytes

  // These errors have no file.
  static Result<std::string> pack(SaveHeader header, std::string_view world);
  static Result<SaveFile> open(std::string_view bytes, std::string_view game, double tickRate);
  Result<std::string> unpackWorld() const;
};

}  // namespace tercet::detail
