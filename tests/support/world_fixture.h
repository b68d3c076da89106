// A world that draws nothing, and an object whose hooks a test fills in.
#pragma once

#include <tercet/tercet.h>

#include <functional>
#include <string>
#include <vector>

#include "support/near.h"

namespace tercet::test {

using Log = std::vector<std::string>;

// Writes "<hook> <name>" to the log in each hook, and then calls that hook's function, if it has one.
class Probe : public WorldObject {
 public:
  std::function<void()> whenUpdated, whenDestroyed, whenFreed;

  explicit Probe(Log& log) : log_(log) {}
  ~Probe() override { report("free ", whenFreed); }
  void update(float) override { report("update ", whenUpdated); }
  void onDestroy() override { report("destroy ", whenDestroyed); }

 private:
  void report(const char* hook, const std::function<void()>& then) {
    log_.push_back(hook + name());
    if (then) then();
  }

  Log& log_;
};

class WorldFixture : public testing::Test {
 protected:
  static constexpr std::size_t kRootAndCamera = 2;

  Ref<Probe> probe(std::string_view name, Ref<Node> parent = {}) {
    return below(parent, world.spawn<Probe>(name, log));
  }
  Ref<WorldObject> object(std::string_view name = {}, Ref<Node> parent = {}) {
    return below(parent, world.spawn(name));
  }

  // What the probes do in one tick.
  Log tickLog() {
    log.clear();
    engine.tick();
    return log;
  }

  Log log;
  Engine engine = Engine::create({.width = 800, .height = 400, .backend = Backend::Null}).value();
  World& world = engine.world();

 private:
  template <class T>
  static Ref<T> below(Ref<Node> parent, Ref<T> child) {
    if (parent) parent->attach(child);
    return child;
  }
};

}  // namespace tercet::test
