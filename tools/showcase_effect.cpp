#include "showcase_effect.h"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <charconv>
#include <cmath>

#include "core/files.h"
#include "core/srgb.h"
#include "core/text.h"
#include "effects/screen/screen_plan.h"
#include "effects/shader_family.h"
#include "input_files.h"
#include "showcase_studio.h"

namespace tercet::tool {
namespace {

CLI::Option* addRepeatable(CLI::App& command, const std::string& flag, const std::string& help,
                           const std::function<void(const std::string&)>& take) {
  const auto takeAll = [take](const std::vector<std::string>& all) { std::ranges::for_each(all, take); };
  return command.add_option_function<std::vector<std::string>>(flag, takeAll, help)->allow_extra_args(false);
}

// NAME=VALUE, or NAME alone if there is a `usual` value.
std::pair<std::string, std::string> nameAndValue(const std::string& flag, const std::string& text,
                                                 const char* usual = nullptr) {
  const std::size_t equals = text.find('=');
  if (text.empty() || equals == 0 || (equals == std::string::npos && !usual))
    throw CLI::ValidationError(flag, fmt::format(R"(write it as NAME=VALUE, not "{}")", detail::printable(text)));
  return {text.substr(0, equals), equals == std::string::npos ? usual : text.substr(equals + 1)};
}

// Parted by commas. `true` and `false` are 1 and 0.
std::optional<std::vector<double>> numbersIn(std::string_view text) {
  std::vector<double> numbers;
  for (std::size_t start = 0, end = 0; start <= text.size(); start = end + 1) {
    end = std::min(text.find(',', start), text.size());
    const std::string_view word = detail::trimmed(text.substr(start, end - start));
    double& number = numbers.emplace_back(word == "true" ? 1 : 0);
    if (word == "true" || word == "false") continue;
    const auto [stop, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    if (error != std::errc() || stop != word.data() + word.size() || !std::isfinite(number)) return std::nullopt;
  }
  return numbers;
}

// An array may be given only its first elements, and one number fills a vector.
Result<ParameterValue> valueFor(World& world, const Effect& effect, const std::string& name, const std::string& text) {
  const EffectParameter* parameter = effect.parameter(name);
  if (!parameter) return effect.check(name, {}).error();
  ParameterType type = parameter->type;
  if (type.kind == ParameterKind::Texture) {
    const Result<ImagePtr> image = world.materials().tryLoadImage(fromWorkingFolder(text));
    if (!image) return image.error();
    return ParameterValue(image.value());
  }
  std::vector<double> numbers = numbersIn(text).value_or(std::vector<double>());
  if (numbers.size() == 1 && type.rows == 1) numbers.assign(static_cast<std::size_t>(type.columns), double{numbers[0]});
  const int elements = static_cast<int>(numbers.size()) / (type.rows * type.columns);
  if (elements > 0) type.elements = std::min(type.elements, elements);
  if (numbers.size() == type.size()) return ParameterValue(type, numbers);
  return Error{effect.name(), fmt::format(R"("{}" is of type {}, and was given "{}"; part its numbers with commas)",
                                          parameter->name, parameter->type.name(), detail::printable(text))};
}

Result<ParameterValues> valuesFor(World& world, const Effect& effect, const EffectFlags& flags,
                                  std::optional<float> seconds) {
  ParameterValues values;
  for (const EffectParameter& parameter : effect.parameters()) {
    if (seconds && parameter.boundTo == "Time" && effect.check(parameter.name, *seconds))
      values[parameter.name] = *seconds;
  }
  for (const auto& [name, text] : flags.values) {
    const Result<ParameterValue> value = valueFor(world, effect, name, text);
    if (!value) return value.error();
    values[effect.parameter(name)->name] = value.value();
  }
  return values;
}

struct EffectPlaces {
  bool objects = false, screen = false;
  std::optional<Vec4> background{};
};

// A file that is plainly meant for the screen, but cannot run there, is tried on the objects.
Result<EffectPlaces> placesOf(const Effect& effect, EffectFlags::Place place, const ParameterValues& values) {
  const detail::fx::EffectFile& file = *detail::ShaderFamily::of(effect).file();
  const bool automatic = place == EffectFlags::Place::Automatic;
  if (automatic ? !detail::isScreenEffect(file, effect.technique()) : place == EffectFlags::Place::Objects)
    return EffectPlaces{.objects = true};
  const Result<detail::ScreenPlan> plan = detail::planScreenEffect(file, effect.technique(), values);
  if (plan)
    return EffectPlaces{
        .objects = automatic && plan.value().drawsObjects, .screen = true, .background = plan.value().background};
  if (!automatic) return plan.error();
  warn(plan.error().message() + "; only its passes for objects are drawn");
  return EffectPlaces{.objects = true};
}

// It includes none of the engine's HLSL.
bool isForeign(const Effect& effect) {
  const Result<detail::ShaderPasses> passes =
      detail::ShaderFamily::of(effect).passes(detail::ShaderFamily::formOf(effect));
  return passes && passes.value().front()->gammaSpace;
}

// Each value becomes a semantic, which reaches every part of a model and leaves its materials alone.
Result<EffectPtr> withValues(World& world, const EffectFlags& flags, const ParameterValues& values,
                             const EffectPtr& plain) {
  if (values.empty()) return plain;
  EffectOptions options = flags.options;
  int number = 0;
  for (const auto& entry : values) {
    const std::string& semantic = options.bindings[entry.first] = fmt::format("Flag{}Value", number++);
    world.effects().defineSemantic(semantic, [value = entry.second] { return value; });
  }
  return world.effects().tryLoad(fromWorkingFolder(flags.file), options);
}

}  // namespace

void addPreprocessorFlags(CLI::App& command, EffectOptions& options) {
  addRepeatable(command, "-I", "Look here too for an effect's includes and textures",
                [&options](const std::string& folder) {
                  options.includeFolders.push_back(detail::fromUtf8(fromWorkingFolder(folder)));
                })
      ->type_name("DIR");
  addRepeatable(command, "-D", "Define a macro for effects", [&options](const std::string& text) {
    const auto [name, value] = nameAndValue("-D", text, "1");
    options.macros[name] = value;
  })->type_name("NAME[=VALUE]");
}

void addEffectFlags(CLI::App& command, EffectFlags& flags) {
  CLI::Option* file = command.add_option("--effect", flags.file, "Draw with this effect")->type_name("F.fx");
  addPreprocessorFlags(command, flags.options);
  command.add_option("--technique", flags.options.technique, "The effect's technique, if not the first")
      ->type_name("NAME")
      ->needs(file);
  addRepeatable(command, "--set", "Give a parameter numbers, parted by commas, or an image file",
                [&flags](const std::string& text) { flags.values.push_back(nameAndValue("--set", text)); })
      ->type_name("NAME=VALUE")
      ->needs(file);
  addRepeatable(command, "--bind", "Have a semantic set a parameter",
                [&flags](const std::string& text) {
                  const auto [name, semantic] = nameAndValue("--bind", text);
                  flags.options.bindings[name] = semantic;
                })
      ->type_name("NAME=SEMANTIC")
      ->needs(file);
  const auto setPlace = [&flags](const std::string& place) {
    flags.place = place == "screen" ? EffectFlags::Place::Screen : EffectFlags::Place::Objects;
  };
  command.add_option_function<std::string>("--effect-on", setPlace, "Where it runs, if not where the file suggests")
      ->check(CLI::IsMember({"objects", "screen"}))
      ->needs(file);
}

Result<void> showEffect(World& world, const EffectFlags& flags, const EffectStaging& staging) {
  if (flags.file.empty()) return {};
  const Result<EffectPtr> effect = world.effects().tryLoad(fromWorkingFolder(flags.file), flags.options);
  if (!effect) return effect.error();
  const Result<ParameterValues> values = valuesFor(world, *effect.value(), flags, staging.seconds);
  if (!values) return values.error();
  const Result<EffectPlaces> places = placesOf(*effect.value(), flags.place, values.value());
  if (!places) return places.error();
  if (places.value().screen) world.camera()->setScreenEffects({{effect.value(), values.value()}});
  if (const std::optional<Vec4>& shown = places.value().background)
    world.setBackground({detail::decodeSrgb(shown->r), detail::decodeSrgb(shown->g), detail::decodeSrgb(shown->b)});
  if (!places.value().objects) return {};
  const Result<EffectPtr> given = withValues(world, flags, values.value(), effect.value());
  if (!given) return given.error();
  for (const Ref<Geometry>& object : world.findAll<Geometry>()) object->setEffect(given.value());
  if (staging.inStudio && isForeign(*given.value())) lightBySunAlone(world);
  return {};
}

}  // namespace tercet::tool
