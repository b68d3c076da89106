// Saving and loading a game in play; docs/saving.md has the rules that a class follows to be saved whole.
// A name that is not absolute is taken from userFolder(). What these calls find on the disk goes into a recording, so
// a replay or a rewind needs none of the files, and writes none.
#pragma once

#include <tercet/core/result.h>
#include <tercet/reflect/value.h>

#include <cstdint>
#include <filesystem>
#include <functional>

namespace tercet {

class World;

// What saveGame() may be told besides the file.
struct SaveOptions {
  std::string description{};  // for a menu to show; describeSavedGame() gives it back

  // Called once the file has been written, or has failed to be. With none, a failure is a warning.
  std::function<void(const Result<void>& written)> done{};
};

// Writes the whole world as it is at the end of this tick; between ticks, at once. After a failure, a file that was
// already there is as it was.
void saveGame(World& world, std::string_view file, SaveOptions options = {});

// Reads and checks the file now. After an error nothing changes. Otherwise its objects take the place of all the
// world's at the end of this tick; between ticks, at once. They get onLoad() and no onSpawn().
Result<void> loadGame(World& world, std::string_view file);

// A second base for a class with state that properties cannot hold, such as a list. World::hash() does not cover it.
class SavesValues {
 public:
  virtual std::vector<Value> saveValues() const = 0;

  // It is given what that gave, perhaps in an earlier version of the game, once every object has its properties.
  virtual void loadValues(std::span<const Value> values) = 0;

 protected:
  ~SavesValues() = default;
};

// What a menu shows of a saved game.
struct SavedGameInfo {
  std::string description{};
  double time = 0;           // World::time() as it was saved
  std::int64_t savedAt = 0;  // seconds since 1970 began, in UTC
};

// It is an error if the file is missing, damaged or another game's.
Result<SavedGameInfo> describeSavedGame(World& world, std::string_view file);

// This player's folder for this game, named after Settings::title. The first write makes it.
std::filesystem::path userFolder(World& world);

// For settings, high scores and the like. A write replaces the whole file, or nothing.
Result<std::string> readUserFile(World& world, std::string_view file);
Result<void> writeUserFile(World& world, std::string_view file, std::string_view contents);
Result<void> removeUserFile(World& world, std::string_view file);

}  // namespace tercet
