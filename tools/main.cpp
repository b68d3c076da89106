#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <charconv>

#include "commands.h"
#include "showcase.h"

using namespace tercet;

namespace {

// CLI11's own conversion takes "010" as octal, and finds "nan" within any range.
template <class Number>
Number toNumber(const std::string& option, std::string_view text, Number lowest, Number highest) {
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error == std::errc() && end == text.data() + text.size() && value >= lowest && value <= highest) return value;
  throw CLI::ValidationError(option, fmt::format(R"("{}" is not a {}number from {} to {})", text,
                                                 std::is_integral_v<Number> ? "whole " : "", lowest, highest));
}

void addAngle(CLI::App& command, const std::string& name, float& degrees, float limit, const std::string& help) {
  const auto set = [=, &degrees](const std::string& text) { degrees = toNumber(name, text, -limit, limit); };
  command.add_option_function<std::string>(name, set, help)->type_name("DEGREES");
}

void addRenderOptions(CLI::App& command, tool::RenderOptions& options) {
  const auto setSize = [&options](const std::string& text) {
    const std::size_t cross = text.find_first_of("xX");
    if (cross == std::string::npos) throw CLI::ValidationError("--size", "write it as WIDTHxHEIGHT, such as 1280x720");
    options.settings.width = toNumber("--size", text.substr(0, cross), 1, kMaxImageSize);
    options.settings.height = toNumber("--size", text.substr(cross + 1), 1, kMaxImageSize);
  };
  const auto setBackend = [&options](const std::string& name) {
    options.settings.backend = name == "gl" ? Backend::OpenGl : Backend::Null;
  };
  command.add_option("FILE", options.file, "A .gltf or .glb file")->required();
  command.add_option("-o,--output", options.output, "The picture to write")->type_name("OUT.png")->required();
  command.add_option_function<std::string>("--size", setSize, "In pixels; 1024x768 if not given")->type_name("WxH");
  addAngle(command, "--yaw", options.yaw, 360, "Round the model from its front, which is +Z");
  addAngle(command, "--pitch", options.pitch, 90, "Above the model");
  command.add_option("--effect", options.effect, "Draw with this HLSL effect")->type_name("FILE");
  command.add_option_function<std::string>("--backend", setBackend, "The graphics device")
      ->check(CLI::IsMember({"gl", "null"}));
}

}  // namespace

int main(int argc, char** argv) {
  // `view` is a program built on App, which reads its own flags.
  if (argc > 1 && std::string_view(argv[1]) == "view") {
    std::vector<const char*> arguments(argv + 1, argv + argc);
    arguments[0] = "tercet view";
    return tool::view(argc - 1, arguments.data());
  }

  CLI::App parser("Tools for the Tercet game engine", "tercet");
  parser.set_version_flag("--version", "tercet " TERCET_VERSION);
  parser.require_subcommand(1);
  parser.add_subcommand("view", "Open a model in a window");

  tool::RenderOptions picture;
  CLI::App* render = parser.add_subcommand("render", "Draw a model, framed and lit, with no display");
  addRenderOptions(*render, picture);

  std::string file;
  bool asJson = false;
  CLI::App* info = parser.add_subcommand("info", "Say what a model holds");
  info->add_option("FILE", file, "A .gltf or .glb file")->required();
  info->add_flag("--json", asJson, "Write it as JSON");

  try {
    parser.parse(argc, argv);
  } catch (const CLI::Success& help) {
    return parser.exit(help);
  } catch (const CLI::ParseError& error) {
    tool::report({.cause = std::string(error.what()) + "\nRun with --help for the commands and their flags."});
    return 2;
  }
  try {
    return *render ? tool::render(picture) : tool::info(file, asJson);
  } catch (const std::bad_alloc&) {
    return tool::report({*render ? picture.file : file, "needs more memory than there is"});
  }
}
