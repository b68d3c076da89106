#include "app/command_line.h"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <charconv>

#include "core/files.h"
#include "core/text.h"

namespace tercet::detail {
namespace {

// CLI11's own conversion takes "010" as octal and wraps "-1" round to a huge unsigned number.
template <class Number>
Number toNumber(const std::string& option, std::string_view text, Number lowest, Number highest) {
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error == std::errc() && end == text.data() + text.size() && value >= lowest && value <= highest) return value;
  throw CLI::ValidationError(option, fmt::format(R"("{}" is not a {}number from {} to {})", text,
                                                 std::is_integral_v<Number> ? "whole " : "", lowest, highest));
}

template <class Number>
CLI::Option* addNumber(CLI::App& parser, const std::string& name, Number& value, const std::string& help, Number lowest,
                       Number highest) {
  const auto set = [=, &value](const std::string& text) { value = toNumber(name, text, lowest, highest); };
  return parser.add_option_function<std::string>(name, set, help)->type_name("N");
}

void setSize(Settings& settings, const std::string& text) {
  const std::size_t cross = text.find_first_of("xX");
  if (cross == std::string::npos) throw CLI::ValidationError("--size", "write it as WIDTHxHEIGHT, such as 1280x720");
  settings.width = toNumber("--size", std::string_view(text).substr(0, cross), 1, kMaxImageSize);
  settings.height = toNumber("--size", std::string_view(text).substr(cross + 1), 1, kMaxImageSize);
}

void setBackend(Settings& settings, const std::string& name) {
  if (name != "gl" && name != "null") {
    throw CLI::ValidationError("--backend", fmt::format(R"(there is no "{}" backend; choose gl or null)", name));
  }
  settings.backend = name == "gl" ? Backend::OpenGl : Backend::Null;
}

}  // namespace

CommandLine::CommandLine(int argc, const char* const* argv, Settings defaults)
    : settings(std::move(defaults)),
      parser_(std::make_unique<CLI::App>(settings.title, argc > 0 ? toUtf8(fromUtf8(argv[0]).filename()) : "")) {
  for (int i = argc - 1; i > 0; --i) arguments_.emplace_back(argv[i]);

  constexpr std::uint64_t kAny = std::numeric_limits<std::uint64_t>::max();
  CLI::App& parser = *parser_;
  parser.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  const auto addText = [&](const char* name, const char* type, const char* help,
                           std::function<void(const std::string&)> set) {
    parser.add_option_function<std::string>(name, set, help)->type_name(type);
  };
  parser.add_flag("--headless", settings.headless, "Open no window, but still draw");
  addNumber<std::uint64_t>(parser, "--ticks", run.ticks, "End after this many ticks", 1, kAny);
  addNumber<std::uint64_t>(parser, "--seed", settings.seed, "Seed the world's random numbers", 0, kAny);
  addNumber(parser, "--threads", settings.threads, "Threads that share a long loop; 0 is one fewer than the cores", 0,
            1024);
  addNumber(parser, "--tick-rate", settings.tickRate, "Ticks a second", 1.0, 10000.0);
  parser.add_option("--screenshot", screenshot, "Save the last frame")->type_name("OUT.png");
  addText("--backend", "gl|null", "The graphics device",
          [this](const std::string& name) { setBackend(settings, name); });
  addText("--size", "WxH", "The size of the window or picture",
          [this](const std::string& text) { setSize(settings, text); });
  addText("--assets", "DIR", "The asset root", [this](const std::string& folder) {
    settings.assetRoot = std::filesystem::current_path() / fromUtf8(folder);
  });
  parser.add_flag("--full-screen", settings.fullScreen, "Fill the display");
  parser.add_flag_callback(
      "--no-vsync", [this] { settings.vsync = false; }, "Draw as fast as possible");
  CLI::Option* stepped =
      parser.add_flag("--lockstep", lockstep, "Draw every tick once, with no clock (the default with no window)");
  parser.add_flag("--real-time", realTime_, "Follow the clock (the default in a window)")->excludes(stepped);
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
  lockstep |= !realTime_ && (settings.headless || settings.backend == Backend::Null);
  return std::nullopt;
}

}  // namespace tercet::detail
