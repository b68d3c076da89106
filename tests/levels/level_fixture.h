#pragma once

#include <gmock/gmock.h>

#include "support/scratch_folder.h"
#include "support/world_fixture.h"

namespace tercet::test {

// Its constructor makes a part and wires itself, and one of its setters refuses a value.
class Turret : public WorldObject {
 public:
  Output<> onShot;
  Ref<Counter> ammunition;
  float arc = 1;
  std::string motto;
  std::int64_t serial = 0;
  Ref<WorldObject> barrel = world().spawn("barrel");

  Turret() {
    attach(barrel, {0, 1, 0});
    setMesh(world().meshes().box());
    setColor({0, 1, 0});
    world().connect(this, barrel, "OnShot", "Hide");
  }

  void onSpawn() override { world().connect(this, "!self", "OnShot", "Show"); }

  static void reflect(Class<Turret>& c) {
    const auto setMotto = [](Turret& turret, const std::string& to) -> Result<void> {
      if (to == "rude") return Error{.cause = "that is rude"};
      turret.motto = to;
      return {};
    };
    c.property("ammunition", &Turret::ammunition).property("arc", &Turret::arc, {.angle = true});
    c.property("motto", &Turret::motto, setMotto, {.help = "a | b <c>"}).property("serial", &Turret::serial);
    c.output("OnShot", &Turret::onShot);
  }
};

// Level text is written with ' for ".
class Levels : public testing::Test {
 protected:
  static std::string json(std::string text) {
    std::ranges::replace(text, '\'', '"');
    return text;
  }

  static std::string withObjects(const std::string& objects, const std::string& more = "") {
    return "{'version': 1, " + more + (more.empty() ? "" : ", ") + "'objects': [" + objects + "]}";
  }

  static std::string everything() { return TERCET_SOURCES "/tests/levels/version_1/everything.json"; }

  static void loadInto(World& into, const std::string& file) {
    const auto loaded = loadLevel(into, file);
    ASSERT_TRUE(loaded) << loaded.error().message();
  }

  Engine freshEngine() const { return Engine::create({.assetRoot = folder.path(), .backend = Backend::Null}).value(); }

  void load(const std::string& text) {
    folder.write("level.json", json(text));
    loadInto(world, "level.json");
  }

  // Each as "line: cause".
  Log mistakesIn(const std::string& text, const std::string& file = "level.json") {
    folder.write(file, json(text));
    Log found;
    for (const Error& mistake : checkLevel(world, file))
      found.push_back(std::to_string(mistake.line) + ": " + mistake.cause);
    return found;
  }

  void send(const Target& target, std::string_view input) {
    ASSERT_TRUE(world.send(target, input));
    engine.tick();
  }

  ScratchFolder folder;
  Engine engine = freshEngine();
  World& world = engine.world();
};

}  // namespace tercet::test
