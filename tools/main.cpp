#include "app/flags.h"
#include "commands.h"
#include "showcase.h"

using namespace tercet;

namespace {

void addRenderOptions(CLI::App& command, tool::RenderOptions& options) {
  command.add_option("FILE", options.file, "A .gltf or .glb file")->required();
  command.add_option("-o,--output", options.output, "The picture to write")->type_name("OUT.png")->required();
  detail::addPictureFlags(command, options.settings);
  detail::addNumber(command, "--yaw", options.yaw, "Degrees round the model from its front, which is +Z", -360.0f,
                    360.0f);
  detail::addNumber(command, "--pitch", options.pitch, "Degrees above the model", -90.0f, 90.0f);
  command.add_option("--effect", options.effect, "Draw with this HLSL effect")->type_name("FILE");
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
