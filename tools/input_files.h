// Reading a model or level that is named on the command line, and reporting what is wrong with it.
#pragma once

#include <tercet/tercet.h>

namespace tercet::tool {

// Prints the error and returns the exit status for bad input.
int report(const Error& error);
// Prints each. If a game's own class might mend one, it adds how to check the level with that game.
void reportMistakes(std::span<const Error> mistakes);

// A name on the command line is taken from the working folder.
std::string fromWorkingFolder(const std::string& file);

// It needs no graphics driver, so a bad file is reported before any window opens.
Result<ModelPtr> readModel(const std::string& file);

// Null for a file that is to be loaded as a level: JSON, or a model whose nodes have classes.
Result<ModelPtr> readModelUnlessLevel(World& world, const std::string& file);

// The world that a file is tried in before any window opens. Of App's flags, only --assets matters to it.
Result<Engine> trialEngine(const Settings& settings);

// Prints each mistake in a level, and tells whether there was none.
bool passesCheck(World& world, const std::string& file);

// For a level that has passed its check.
void loadOrThrow(World& world, const std::string& file);

}  // namespace tercet::tool
