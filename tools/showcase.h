// Putting a model or level on show, for `render` and `view`.
#pragma once

#include <tercet/tercet.h>

namespace tercet::tool {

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
