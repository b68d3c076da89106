#include <cmath>

#include "app/flags.h"
#include "commands.h"
#include "core/files.h"
#include "input_files.h"
#include "ship/ship.h"

using namespace tercet;

namespace {

void addAssetsFlag(CLI::App& command, Settings& settings) {
  const auto set = [&settings](const std::string& folder) {
    settings.assetRoot = detail::fromUtf8(tool::fromWorkingFolder(folder));
  };
  command.add_option_function<std::string>("--assets", set, "Where a level's files are, if not beside it")
      ->type_name("DIR");
}

// To standard output, unless a file is named.
int writeDocument(std::string (*make)(World&), const std::string& output) {
  Result<Engine> engine = Engine::create({.backend = Backend::Null});
  if (!engine) return tool::report(engine.error());
  const std::string text = make(engine.value().world());
  if (output.empty()) {
    const bool written = std::fputs(text.c_str(), stdout) >= 0 && std::fflush(stdout) == 0;
    return written ? 0 : tool::report({.cause = "standard output cannot be written"});
  }
  const Result<void> written = detail::replaceFile(detail::fromUtf8(output), std::as_bytes(std::span(text)));
  return written ? 0 : tool::report(written.error());
}

template <class Time, class Name>
void addPoseFlags(CLI::App& command, Time& time, Name& animation) {
  const auto setTime = [&time](const float& seconds) {
    if (!std::isfinite(seconds)) throw CLI::ValidationError("--time", "must be a finite number of seconds");
    time = seconds;
  };
  const auto setName = [&animation](const std::string& name) { animation = name; };
  command.add_option_function<float>("--time", setTime, "Pose it at this time on the file's own timeline")
      ->type_name("S");
  command.add_option_function<std::string>("--animation", setName, "The clip to pose, if not the first")
      ->type_name("NAME");
}

void addRenderOptions(CLI::App& command, tool::RenderOptions& options) {
  command.add_option("FILE", options.file, "A glTF, FBX, OBJ or .tmesh model, or a level")->required();
  command.add_option("-o,--output", options.output, "The picture to write")->type_name("OUT.png")->required();
  detail::addPictureFlags(command, options.settings);
  addAssetsFlag(command, options.settings);
  detail::addNumber(command, "--yaw", options.yaw, "Degrees round the model from its front, which is +Z", -360.0f,
                    360.0f);
  detail::addNumber(command, "--pitch", options.pitch, "Degrees above the model", -90.0f, 90.0f);
  tool::addEffectFlags(command, options.effect);
  addPoseFlags(command, options.time, options.animation);
}

void addConvertOptions(CLI::App& command, tool::ConvertOptions& options) {
  command.add_option("IN", options.input, "A glTF, FBX, OBJ or .tmesh model, or a folder of them")->required();
  command.add_option("OUT", options.output, "A .tmesh, an .obj, or a folder")->required();
  addPoseFlags(command, options.pose.time, options.pose.animation);
}

std::string refuseEmpty(const std::string& text) { return text.empty() ? "must not be empty" : ""; }

void addNewOptions(CLI::App& command, tool::NewOptions& options) {
  command.add_option("DIR", options.folder, "A new or empty folder; the program gets its name")
      ->required()
      ->check(refuseEmpty);
  CLI::Option* url = command.add_option("--git", options.gitUrl, "Fetch the engine, and use no installed one");
  url->type_name("URL")->check(refuseEmpty);
  command.add_option("--tag", options.gitTag, "The tag, branch or commit to fetch")->needs(url)->check(refuseEmpty);
}

void addPackOptions(CLI::App& command, tool::PackOptions& options) {
  command.add_option("PROGRAM", options.program, "The built game")->required()->check(refuseEmpty);
  command.add_option("OUT,-o,--output", options.output, "A new or empty folder, or one that was packed before")
      ->required()
      ->check(refuseEmpty);
  command.add_option("--assets", options.assets, "The asset root, if not the folder assets beside the program")
      ->type_name("DIR");
  command.add_option("--name", options.name, "Another name for the packed program")->type_name("NAME");
  command.add_flag("--system-libraries", options.systemLibraries, "Copy no libraries, as for a distribution's package");
  command.add_flag("--strip", options.strip, "Take the symbols out of the packed program");
}

int statusOf(const Result<void>& result) { return result ? 0 : tool::report(result.error()); }

}  // namespace

int main(int argc, char** argv) {
  // `run` and `view` are programs built on App, which reads its own flags.
  if (const std::string command = argc > 1 ? argv[1] : ""; command == "run" || command == "view") {
    const std::string program = "tercet " + command;
    std::vector<const char*> arguments(argv + 1, argv + argc);
    arguments[0] = program.c_str();
    return (command == "run" ? tool::run : tool::view)(argc - 1, arguments.data());
  }

  CLI::App parser("Tools for the Tercet game engine", "tercet");
  parser.set_version_flag("--version", "tercet " TERCET_VERSION);
  parser.require_subcommand(1);

  tool::NewOptions game;
  CLI::App* start = parser.add_subcommand("new", "Start a game: a small working one, with a level and a test");
  addNewOptions(*start, game);

  tool::PackOptions packing;
  CLI::App* pack = parser.add_subcommand("pack", "Make a folder with a game, its converted assets and its libraries");
  addPackOptions(*pack, packing);

  parser.add_subcommand("run", "Play a level");
  parser.add_subcommand("view", "Open a model or level in a window");

  tool::RenderOptions picture;
  CLI::App* render = parser.add_subcommand("render", "Draw a model or level, framed and lit, with no display");
  addRenderOptions(*render, picture);

  tool::ConvertOptions conversion;
  CLI::App* convert = parser.add_subcommand("convert", "Make a .tmesh of a model, or an .obj of one pose");
  addConvertOptions(*convert, conversion);

  std::string file;
  bool asJson = false;
  CLI::App* info = parser.add_subcommand("info", "Say what a model holds");
  info->add_option("FILE", file, "A glTF, FBX, OBJ or .tmesh model")->required();
  info->add_flag("--json", asJson, "Write it as JSON");

  std::vector<std::string> files;
  Settings checking{.backend = Backend::Null};
  CLI::App* check = parser.add_subcommand("check", "Find every mistake in levels, models and effects");
  check->add_option("FILE", files, "A level, a model of any format, or an effect")->required();
  addAssetsFlag(*check, checking);
  EffectOptions effectOptions;
  tool::addPreprocessorFlags(*check, effectOptions);

  std::string output;
  CLI::App* schema = parser.add_subcommand("schema", "Write the JSON Schema of levels, for editors");
  CLI::App* classes = parser.add_subcommand("classes", "Write the reference of the built-in classes, as Markdown");
  for (CLI::App* command : {schema, classes})
    command->add_option("-o,--output", output, "The file to write")->type_name("FILE");

  try {
    parser.parse(argc, argv);
  } catch (const CLI::Success& help) {
    return parser.exit(help);
  } catch (const CLI::ParseError& error) {
    tool::report({.cause = std::string(error.what()) + "\nRun with --help for the commands and their flags."});
    return 2;
  }
  try {
    if (*start) return statusOf(tool::newGame(game));
    if (*pack) return statusOf(tool::pack(packing));
    if (*check) return tool::check(files, checking, effectOptions);
    if (*convert) return tool::convert(conversion);
    if (*schema || *classes) return writeDocument(*schema ? levelSchema : classReference, output);
    return *render ? tool::render(picture) : tool::info(file, asJson);
  } catch (const std::bad_alloc&) {
    return tool::report({*render ? picture.file : file, "needs more memory than there is"});
  }
}
