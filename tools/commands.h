// The subcommands of `tercet`. Each returns its exit status: 0 for success, 1 for bad input, 2 for bad usage.
#pragma once

#include <tercet/tercet.h>

#include <string>

namespace tercet::tool {

struct RenderOptions {
  std::string file, output, effect;
  Settings settings{.width = 1024, .height = 768, .headless = true};
  float yaw = 25, pitch = 20;  // degrees round and above the model
};

int info(const std::string& file, bool asJson);
int render(const RenderOptions& options);

// Takes the file and the flags of App.
int view(int argc, const char* const* argv);

}  // namespace tercet::tool
