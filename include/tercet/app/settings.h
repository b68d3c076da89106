#pragma once

#include <tercet/core/backend.h>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace tercet {

// How the engine starts. World::window() changes the title, full screen and vsync in play.
struct Settings {
  std::string title = "Tercet";
  int width = 1280;
  int height = 720;
  bool fullScreen = false;
  bool vsync = true;
  double tickRate = 60;  // ticks a second, from 1 to 10,000
  std::uint64_t seed = 1;

  // Unless it is absolute, it is taken from the folder that holds the program.
  std::filesystem::path assetRoot = "assets";

  Backend backend = Backend::Default;
  bool headless = false;  // no window, but it still draws

  // No sound device is opened. Nor is one without a window, or by Engine.
  bool mute = false;

  // How many threads share one long loop. 0 is one fewer than the cores. No result depends on it.
  int threads = 0;

  bool traceIo = false;  // prints each delivery of entity I/O to standard output

  // Whether models, images and effects are read again when their files change. If it is not set, they are in a
  // window, but not with Engine, in lockstep, or with --ticks, --print-hash, --record or --replay.
  std::optional<bool> reloadAssets{};
};

}  // namespace tercet
