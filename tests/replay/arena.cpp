#include "replay/arena.h"

#include <gtest/gtest.h>

#include <csignal>

#include "app/launch.h"

namespace tercet::test {

void setUpArena(World& world, int crates) {
  const auto addBox = [&](const char* name, Vec3 position, Vec3 size) {
    const Ref<WorldObject> box = world.spawn(name);
    box->setMesh(world.meshes().box(size));
    box->setShape(Shape::box(size));
    box->setPosition(position);
    return box;
  };
  addBox("floor", {0, -0.5f, 0}, {400, 1, 400});
  const Ref<WorldObject> paddle = addBox("paddle", {0, 0.5f, 3}, {2, 1, 0.5f});
  const Ref<Timer> timer = world.spawn<Timer>("timer");
  timer->maxInterval = 3;
  world.connect(timer, world.spawn<Counter>("kicks"), "OnTimer", "Increment", {.delay = 0.25f});
  for (int i = 0; i < crates; ++i) {
    const Ref<WorldObject> crate =
        addBox(i == 0 ? "crate" : "", {world.random().between(-1.0f, 1.0f), 1 + 2 * i, 0}, Vec3(1));
    crate->setMass(1);
    world.connect(timer, "OnTimer", [&world, crate] {
      if (crate) crate->addImpulse({world.random().between(-1.0f, 1.0f), 3, 0});
    });
  }
  world.everyTick([&world, paddle](float seconds) {
    const Input& input = world.input();
    if (paddle)
      paddle->setPosition(paddle->position() +
                          Vec3(input.axis(Key::A, Key::D) * seconds, 0, input.mouseDelta().y / 100));
  });
  world.camera()->setPosition({0, 2, 10});
}

void playAndMeddle(const Controls& controls) {
  namespace edit = detail::edit;
  const auto id = [&](const char* name) { return detail::idOf(controls.world.find(name)); };
  const auto apply = [&](detail::Command command) { EXPECT_TRUE(controls.editor.apply({std::move(command)})); };
  const std::uint64_t tick = controls.world.tick();
  const Key key = tick / 100 % 2 == 0 ? Key::A : Key::D;
  switch (tick % 100) {
    case 3: return controls.input.send(InputEvent::press(key));
    case 10: return apply(edit::Create{.kind = edit::Create::Kind::Shape, .what = "sphere", .name = "ball"});
    case 15:
      apply(edit::SetPose{id("ball"), {.position = {0.3f, 6, 0}}});
      return apply(edit::SetProperty{id("ball"), "mass", 2.0f});
    case 25: return controls.input.send(InputEvent::mouseMove({5, 5}, {0, key == Key::A ? -7 : 7}));
    case 40: return controls.input.send(InputEvent::release(key));
    case 50: return apply(edit::Fire{id("timer"), "Fire"});
    case 60: return apply(edit::Delete{id("ball")});
    case 65: return apply(edit::Undo{});
    case 70: EXPECT_FALSE(controls.editor.apply({edit::SetProperty{id("ball"), "no such", 1.0f}})); return;
    case 90: return apply(edit::Delete{id("ball")});
    default: return;
  }
}

int Arena::run(const Words& flags) const {
  std::vector<const char*> arguments{"arena", "--threads", "1"};
  for (const std::string& flag : flags) arguments.push_back(flag.c_str());
  int crates = 2, dieAt = 0;
  std::string save;
  detail::Launch launch(static_cast<int>(arguments.size()), arguments.data(),
                        {.title = title, .width = 64, .height = 48});
  launch.flags.add("--crates", crates, "", 0, 1000);
  launch.flags.add("--die-at", dieAt, "", 0, 100000);
  launch.flags.add("--save", save, "");
  launch.flags.run.steer = steer;
  const auto setUp = [&](World& world) {
    setUpArena(world, crates);
    world.everyTick([&](float) {
      if (world.tick() == static_cast<std::uint64_t>(dieAt)) std::raise(SIGKILL);
      if (world.tick() == 5 && !save.empty() && !saveLevel(world.find("kicks"), save)) world.quit();
    });
    if (more) more(world);
  };
  return launch.run(setUp, nullptr);
}

Outcome Arena::capture(Words flags) const {
  flags.insert(flags.begin(), {"--backend", "null", "--print-hash"});
  testing::internal::CaptureStdout();
  testing::internal::CaptureStderr();
  const int status = run(flags);
  return {status, testing::internal::GetCapturedStdout(), testing::internal::GetCapturedStderr()};
}

}  // namespace tercet::test
