// The subcommands of `tercet`. Each returns its exit status: 0 for success, 1 for bad input, 2 for bad usage.
#pragma once

#include <tercet/tercet.h>

#include <optional>
#include <string>
#include <vector>

#include "showcase_effect.h"

namespace tercet::tool {

struct RenderOptions {
  std::string file, output;
  EffectFlags effect{};
  Settings settings{.width = 1024, .height = 768, .headless = true};
  float yaw = 25, pitch = 20;   // degrees round and above the model
  std::optional<float> time{};  // seconds on the file's own timeline; the saved pose without
  std::string animation{};      // the first clip when empty
};

struct PoseOptions {
  std::optional<float> time{};             // seconds on the file's own timeline; the saved pose without
  std::optional<std::string> animation{};  // the first clip without
};

struct ConvertOptions {
  std::string input, output;
  PoseOptions pose;
};

int check(const std::vector<std::string>& files, const Settings& settings, const EffectOptions& options);
int convert(const ConvertOptions& options);
int info(const std::string& file, bool asJson);
int render(const RenderOptions& options);

// These take the file and the flags of App.
int run(int argc, const char* const* argv);
int view(int argc, const char* const* argv);

}  // namespace tercet::tool
