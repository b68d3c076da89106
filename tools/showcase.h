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
Result<Engine> trialEngine(const Settings& settings);

// Prints each mistake in a level, and tells whether there was none.
bool passesCheck(World& world, const std::string& file);

// For a level that has passed its check.
void loadOrThrow(World& world, const std::string& file);

// A name for Animator::play(), and the time on the file's timeline at which that clip starts.
struct ShownClip {
  std::string name{};  // empty for the saved pose
  float start = 0;
};

// Each of the model's clips. If there are several and they move different nodes, all of them at once come first.
std::vector<ShownClip> clipsToShow(const MeshModel& model);

// Spawns the model in a studio, with an orbiting camera that frames all of `clip`. Angles are in degrees.
Ref<WorldObject> showcase(World& world, const ModelPtr& model, const ShownClip& clip, float yaw, float pitch);

// Frames all that is in the world in the same way, and leaves its light alone.
void showcaseLevel(World& world, float yaw, float pitch);

// Escape quits, and F11 fills the display.
void addWindowKeys(World& world);

}  // namespace tercet::tool
