#include "app/command_line.h"

#include "app/flags.h"
#include "core/files.h"
#include "core/text.h"

namespace tercet::detail {

CommandLine::CommandLine(int argc, const char* const* argv, Settings defaults)
    : settings(std::move(defaults)),
      parser_(std::make_unique<CLI::App>(settings.title, argc > 0 ? toUtf8(fromUtf8(argv[0]).filename()) : "")) {
  for (int i = argc - 1; i > 0; --i) arguments_.emplace_back(argv[i]);

  constexpr std::uint64_t kAny = std::numeric_limits<std::uint64_t>::max();
  CLI::App& parser = *parser_;
  parser.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  parser.add_flag("--headless", settings.headless, "Open no window, but still draw");
  addNumber<std::uint64_t>(parser, "--ticks", run.ticks, "End after this many ticks", 1, kAny);
  addNumber<std::uint64_t>(parser, "--seed", settings.seed, "Seed the world's random numbers", 0, kAny);
  addNumber(parser, "--threads", settings.threads, "Threads that share a long loop; 0 is one fewer than the cores", 0,
            1024);
  addNumber(parser, "--tick-rate", settings.tickRate, "Ticks a second", 1.0, 10000.0);
  parser.add_option("--screenshot", screenshot, "Save the last frame")->type_name("OUT.png");
  addPictureFlags(parser, settings);
  const auto setAssetRoot = [this](const std::string& folder) {
    settings.assetRoot = std::filesystem::current_path() / fromUtf8(folder);
  };
  parser.add_option_function<std::string>("--assets", setAssetRoot, "The asset root")->type_name("DIR");
  parser.add_flag_function(
      "--reload,!--no-reload", [this](std::int64_t on) { settings.reloadAssets = on > 0; },
      "Reload assets when their files change (the default in a window, unless the run is to be repeatable)");
  parser.add_flag("--full-screen", settings.fullScreen, "Fill the display");
  parser.add_flag_callback(
      "--no-vsync", [this] { settings.vsync = false; }, "Draw as fast as possible");
  CLI::Option* stepped =
      parser.add_flag("--lockstep", run.lockstep, "Draw every tick once, with no clock (the default with no window)");
  parser.add_flag("--real-time", realTime_, "Follow the clock (the default in a window)")->excludes(stepped);
  parser.add_flag("--trace-io", settings.traceIo, "Print each delivery of entity I/O");
  parser.add_flag("--print-hash", run.wantsHash, "Print a hash of the world's state as the last line");
}

CommandLine::~CommandLine() = default;

void CommandLine::add(const std::string& name, bool& value, const std::string& help) {
  parser_->add_flag(name, value, help);
}

void CommandLine::add(const std::string& name, int& value, const std::string& help, int lowest, int highest) {
  addNumber(*parser_, name, value, help, lowest, highest);
}

void CommandLine::add(const std::string& name, std::string& value, const std::string& help) {
  parser_->add_option(name, value, help);
}

std::optional<int> CommandLine::parse() {
  try {
    parser_->parse(std::vector(arguments_));
  } catch (const CLI::Success& help) {
    return parser_->exit(help);
  } catch (const CLI::ParseError& error) {
    fmt::print(stderr, "error: {}\nRun with --help for the flags.\n", printable(error.what()));
    return 2;
  }
  run.lockstep |= !realTime_ && (settings.headless || settings.backend == Backend::Null);
  return std::nullopt;
}

}  // namespace tercet::detail
