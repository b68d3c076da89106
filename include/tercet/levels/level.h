// Level files; docs/levels.md has the format. Names are taken from the asset root, unless they are absolute.
#pragma once

#include <tercet/core/result.h>
#include <tercet/scene/spatial.h>

#include <vector>

namespace tercet {

// Adds what a .json, .gltf or .glb level holds to the world, and gives its top objects. After an error the world is
// as it was. The error is the first mistake, and its cause goes on to list others.
Result<std::vector<Ref<Spatial>>> loadLevel(World& world, std::string_view file);

// What changeLevel() may be told besides the file.
struct LevelChangeOptions {
  // These are carried over, with all below them and the connections and deliveries among them.
  std::vector<Ref<Spatial>> keep{};

  // Called once the new level is there, to put the player in place and the like.
  std::function<void()> done{};
};

// Reads and checks the level now. After an error nothing changes. Otherwise it takes the place of the world's objects,
// deliveries, lighting, atmosphere and gravity at the end of this tick; between ticks, at once.
Result<void> changeLevel(World& world, std::string_view file, LevelChangeOptions options = {});

// Every mistake that would keep loadLevel() from loading it into this world. It adds nothing.
std::vector<Error> checkLevel(World& world, std::string_view file);

// Writes the whole world, or one object and all below it. What a file cannot hold, such as a connection to a lambda,
// is named in a warning. After an error, a file that was already there is as it was.
Result<void> saveLevel(World& world, std::string_view file);
Result<void> saveLevel(Ref<Spatial> top, std::string_view file);

}  // namespace tercet
