// The effect that `render` and `view` take on the command line.
#pragma once

#include <tercet/tercet.h>

#include <optional>

namespace CLI {
class App;
}

namespace tercet::tool {

struct EffectFlags {
  enum class Place : std::uint8_t { Automatic, Objects, Screen };

  std::string file{};  // empty for none
  EffectOptions options{};
  Place place = Place::Automatic;
  std::vector<std::pair<std::string, std::string>> values{};  // by parameter, as they were typed
};

void addEffectFlags(CLI::App& command, EffectFlags& flags);

// -I and -D alone.
void addPreprocessorFlags(CLI::App& command, EffectOptions& options);

struct EffectStaging {
  bool inStudio = false;           // the light is the command's own, and may be changed to suit the effect
  std::optional<float> seconds{};  // the effect's clock stops here
};

// Puts the effect, if there is one, on every object, over the camera's picture, or both.
Result<void> showEffect(World& world, const EffectFlags& flags, const EffectStaging& staging);

}  // namespace tercet::tool
