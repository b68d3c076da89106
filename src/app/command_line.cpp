#include "app/command_line.h"

#include <algorithm>

#include "app/flags.h"
#include "core/files.h"
#include "core/text.h"

namespace tercet::detail {

CommandLine::CommandLine(int argc, const char* const* argv, Settings defaults)
    : settings(std::move(defaults)),
      program_(argc > 0 ? toUtf8(fromUtf8(argv[0]).stem()) : ""),
      parser_(std::make_unique<CLI::App>(settings.title, argc > 0 ? toUtf8(fromUtf8(argv[0]).filename()) : "")) {
  std::error_code ignored;
  folder_ = std::filesystem::current_path(ignored);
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
  addPath("--screenshot", screenshot, "OUT.png", "Save the last frame");
  addPictureFlags(parser, settings);
  addPath("--assets", givenAssetRoot, "DIR", "The asset root");
  parser.add_flag_function(
      "--reload,!--no-reload", [this](std::int64_t on) { settings.reloadAssets = on > 0; },
      "Reload assets when their files change (the default in a window, unless the run is to be repeatable)");
  parser.add_flag("--full-screen", settings.fullScreen, "Fill the display");
  parser.add_flag_callback(
      "--no-vsync", [this] { settings.vsync = false; }, "Draw as fast as possible");
  parser.add_flag("--mute", settings.mute, "Play no sound, and open no sound device");
  CLI::Option* stepped =
      parser.add_flag("--lockstep", run.lockstep, "Draw every tick once, with no clock (the default with no window)");
  parser.add_flag("--real-time", realTime_, "Follow the clock (the default in a window)")->excludes(stepped);
  parser.add_flag("--trace-io", settings.traceIo, "Print each delivery of entity I/O");
  parser.add_flag("--print-hash", run.wantsHash, "Print a hash of the world's state as the last line");
  parser.add_option("--check-level", levelsToCheck, "Print every mistake in these levels, and do not play")
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
      ->type_name("FILE");
  addTimeFlags();
}

void CommandLine::addTimeFlags() {
  parser_->add_flag("--debug", run.debug, "Start with the debugger open, as F1 opens it");
  addPath("--load", load, "FILE", "Start from a saved game: one in this folder, or else in the player's");
  addPath("--record", run.recordTo, "FILE", "Record the game as it goes");
  addPath("--replay", replay, "FILE", "Play a recording, which needs no other argument");
  addNumber(*parser_, "--replay-speed", run.speed, "Replay by the clock, at this many times the normal speed",
            kSlowestSpeed, kFastestSpeed);
  parser_->get_option("--replay-speed")->needs("--replay");
  parser_->get_option("--load")->excludes("--replay");
}

void CommandLine::addPath(const std::string& name, std::filesystem::path& path, const std::string& kind,
                          const std::string& help) {
  const auto set = [this, name, &path](const std::string& text) {
    if (text.empty()) throw CLI::ValidationError(name, "the name is empty");
    path = folder_ / fromUtf8(text);
  };
  parser_->add_option_function<std::string>(name, set, help)->type_name(kind);
}

CommandLine::~CommandLine() = default;

void CommandLine::add(const std::string& name, bool& value, const std::string& help) {
  gameOptions_.push_back({parser_->add_flag(name, value, help), &value});
}

void CommandLine::add(const std::string& name, int& value, const std::string& help, int lowest, int highest) {
  addNumber(*parser_, name, value, help, lowest, highest);
  gameOptions_.push_back({parser_->get_options().back(), &value, lowest, highest});
}

void CommandLine::add(const std::string& name, std::string& value, const std::string& help) {
  gameOptions_.push_back({parser_->add_option(name, value, help), &value});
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
  if (!givenAssetRoot.empty()) settings.assetRoot = givenAssetRoot;
  run.lockstep |= !realTime_ && !given("--replay-speed") && (settings.headless || settings.backend == Backend::Null);
  return std::nullopt;
}

bool CommandLine::given(const std::string& name) const { return parser_->count(name) > 0; }

Result<void> CommandLine::adopt(const RecordingStart& start) {
  if (!given("--seed")) settings.seed = start.seed;
  if (!given("--tick-rate")) settings.tickRate = start.tickRate;
  if (!given("--size")) {
    const glm::ivec2 size =
        settings.headless || settings.backend == Backend::Null ? start.pictureSize : start.windowSize;
    settings.width = size.x;
    settings.height = size.y;
  }
  if (std::error_code ignored; !given("--assets") && std::filesystem::is_directory(fromUtf8(start.assetRoot), ignored))
    settings.assetRoot = givenAssetRoot = fromUtf8(start.assetRoot);
  for (const auto& [name, text] : start.options) {
    if (Result<void> adopted = adoptOption(name, text); !adopted) return adopted;
  }
  return {};
}

Result<void> CommandLine::adoptOption(const std::string& name, const std::string& text) {
  const auto option = std::ranges::find(gameOptions_, name, [](const GameOption& own) { return own.flag->get_name(); });
  if (option == gameOptions_.end())
    return Error{.cause = fmt::format("is from another version of this game, which had the argument {}", name)};
  if (option->flag->count() > 0) return {};
  if (std::string* const* value = std::get_if<std::string*>(&option->value)) {
    **value = text;
    return {};
  }
  // A game's own default may lie outside the range that it lets others give.
  if (int* const* value = std::get_if<int*>(&option->value); value && std::to_string(**value) == text) return {};
  try {
    const int number = toNumber(name, text, option->lowest, option->highest);
    if (int* const* value = std::get_if<int*>(&option->value)) **value = number;
    if (bool* const* value = std::get_if<bool*>(&option->value)) **value = number != 0;
  } catch (const CLI::ValidationError& error) {
    return Error{.cause = fmt::format("is from another version of this game: {}", error.what())};
  }
  return {};
}

bool CommandLine::hasAdoptedText() const {
  bool any = false;
  for (const GameOption& option : gameOptions_) {
    std::string* const* text = std::get_if<std::string*>(&option.value);
    if (text && option.flag->count() > 0) return false;
    any |= text && !(*text)->empty();
  }
  return any;
}

std::vector<std::pair<std::string, std::string>> CommandLine::gameOptions() const {
  std::vector<std::pair<std::string, std::string>> values;
  values.reserve(gameOptions_.size());
  for (const GameOption& option : gameOptions_) {
    std::string& text = values.emplace_back(option.flag->get_name(), "").second;
    if (const auto* value = std::get_if<std::string*>(&option.value)) text = **value;
    if (const auto* value = std::get_if<int*>(&option.value)) text = std::to_string(**value);
    if (const auto* value = std::get_if<bool*>(&option.value)) text = **value ? "1" : "0";
  }
  return values;
}

}  // namespace tercet::detail
