#include <tercet/app/app.h>

#include "app/launch.h"

namespace tercet {

App::App(int argc, const char* const* argv, Settings settings)
    : launch_(std::make_unique<detail::Launch>(argc, argv, std::move(settings))) {}

App::~App() = default;

App& App::option(const std::string& name, bool& value, const std::string& help) {
  launch_->flags.add(name, value, help);
  return *this;
}

App& App::option(const std::string& name, int& value, const std::string& help, int lowest, int highest) {
  launch_->flags.add(name, value, help, lowest, highest);
  return *this;
}

App& App::option(const std::string& name, std::string& value, const std::string& help) {
  launch_->flags.add(name, value, help);
  return *this;
}

std::optional<int> App::readFlags() { return launch_->readFlags(); }

const Settings& App::settings() const { return launch_->flags.settings; }

int App::run(const std::function<void(World&)>& setUp) { return launch_->run(setUp, nullptr); }

int App::runLockstep(const std::function<void(Lockstep&)>& script) { return launch_->run(nullptr, script); }

}  // namespace tercet
