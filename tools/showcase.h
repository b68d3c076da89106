// What the subcommands share: reading a model named on the command line, and putting it on show.
#pragma once

#include <tercet/tercet.h>

namespace tercet::tool {

// Prints the error and returns the exit status for bad input.
int report(const Error& error);

// A name on the command line is taken from the working folder.
std::string fromWorkingFolder(const std::string& file);

// It needs no graphics driver, so a bad file is reported before any window opens.
Result<ModelPtr> readModel(const std::string& file);

// Spawns the model, framed by an orbiting camera and lit from over its shoulder. Angles are in degrees.
void showcase(World& world, const ModelPtr& model, float yaw, float pitch);

}  // namespace tercet::tool
