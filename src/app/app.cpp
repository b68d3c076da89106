#include <fmt/core.h>
#include <tercet/app/app.h>

#include "app/command_line.h"
#include "app/loops.h"
#include "core/files.h"

namespace tercet {
namespace {

int report(const Error& error) {
  fmt::print(stderr, "error: {}\n", error.message());
  return 1;
}

}  // namespace

struct App::Launch : detail::CommandLine {
  using CommandLine::CommandLine;

  // All that comes before and after the loop.
  int around(const std::function<std::uint64_t(detail::Runtime&)>& loop) {
    if (const std::optional<int> status = parse()) return *status;
    const Result<std::unique_ptr<detail::Runtime>> runtime = detail::Runtime::create(settings);
    if (!runtime) return report(runtime.error());

    std::uint64_t hash = 0;
    try {
      hash = loop(*runtime.value());
    } catch (const std::exception& exception) {
      return report({.cause = fmt::format("the game stopped with an exception: {}", exception.what())});
    } catch (...) {
      return report({.cause = "the game stopped with an exception that is not a std::exception"});
    }

    if (run.wantsHash) fmt::print("{:016x}\n", hash);
    if (screenshot.empty()) return 0;
    if (runtime.value()->stats().frames == 0) runtime.value()->drawLatestTick();  // the game quit before its first tick
    const Result<void> saved = runtime.value()->capture().savePng(detail::fromUtf8(screenshot));
    return saved ? 0 : report(saved.error());
  }
};

App::App(int argc, const char* const* argv, Settings settings)
    : launch_(std::make_unique<Launch>(argc, argv, std::move(settings))) {}

App::~App() = default;

App& App::option(const std::string& name, bool& value, const std::string& help) {
  launch_->add(name, value, help);
  return *this;
}

App& App::option(const std::string& name, int& value, const std::string& help, int lowest, int highest) {
  launch_->add(name, value, help, lowest, highest);
  return *this;
}

App& App::option(const std::string& name, std::string& value, const std::string& help) {
  launch_->add(name, value, help);
  return *this;
}

std::optional<int> App::readFlags() { return launch_->parse(); }

int App::run(const std::function<void(World&)>& setUp) {
  return launch_->around([&](detail::Runtime& runtime) {
    if (!launch_->run.lockstep) return detail::runInRealTime(runtime, launch_->run, setUp);
    return detail::runInLockstep(runtime, launch_->run, [&](Lockstep& game) {
      setUp(game.world());
      for (bool more = !game.world().quitting(); more;) more = game.step();
    });
  });
}

int App::runLockstep(const std::function<void(Lockstep&)>& script) {
  return launch_->around([&](detail::Runtime& runtime) {
    launch_->run.lockstep = true;
    return detail::runInLockstep(runtime, launch_->run, script);
  });
}

}  // namespace tercet
