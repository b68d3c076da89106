// What the subcommands share: reading a model or level named on the command line, and putting it on show.
#pragma once

#include <tercet/tercet.h>

namespace tercet::tool {

// Prints the error and returns the exit status for bad input.
int report(const Error& error);

// A name on the command line is taken from the working folder.
std::string fromWorkingFolder(const std::string& file);

// It needs no graphics driver, so a bad file is reported before any window opens.
Result<ModelPtr> readModel(const std::string& file);

// Null for a file that is to be loaded as a level: JSON, or a model whose nodes have classes.
Result<ModelPtr> readModelUnlessLevel(World& world, const std::string& file);

// The world that a file is tried in before any window opens. Of App's flags, only --assets matters to it.
Result<Engine> trialEngine(int argc, const char* const* argv);

// Prints each mistake in a level, and tells whether there was none.
bool passesCheck(World& world, const std::string& file);

// For a level that has passed its check.
void loadOrThrow(World& world, const std::string& file);

// Spawns the model, framed by an orbiting camera and lit from over its shoulder. Angles are in degrees.
void showcase(World& world, const ModelPtr& model, float yaw, float pitch);

// Frames all that is in the world in the same way, and leaves its light alone.
void showcaseLevel(World& world, float yaw, float pitch);

// Escape quits, and F11 fills the display.
void addWindowKeys(World& world);

}  // namespace tercet::tool
