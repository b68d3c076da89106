#include <gmock/gmock.h>

#include "app/launch.h"
#include "frame/mailbox.h"
#include "strength/callbacks.h"

namespace tercet::test {
namespace {

std::vector<Callback> callbacksThatMayThrow() {
  std::vector<Callback> callbacks(allCallbacks().begin(), allCallbacks().end());
  std::erase_if(callbacks, [](const Callback& each) { return each.kind == Callback::Kind::Destructor; });
  return callbacks;
}

class AnException : public testing::TestWithParam<Callback> {
 protected:
  void arm(const CallbackRig& rig, const Callback::Act& act) const {
    rig.world.after(0, [rig, act] { GetParam().arm(rig, act); });
  }

  // What a game that ends with status 1 has said.
  std::string failureIn(const char* loop, const Callback::Act& act) const {
    const std::vector<const char*> flags{"game", loop, "--backend", "null", "--threads", "1", "--tick-rate", "200"};
    detail::Launch launch(static_cast<int>(flags.size()), flags.data(), {});
    std::vector<InputEvent> events;
    launch.flags.run.steer = [&](const detail::Controls& controls) {
      for (const InputEvent& event : std::exchange(events, {})) controls.input.send(event);
    };
    const auto setUp = [&](World& world) {
      arm({world, files, [&](const InputEvent& event) { events.push_back(event); }}, act);
      world.every(30, [&world] { world.quit(); });
    };
    testing::internal::CaptureStderr();
    const int status = launch.run(setUp, nullptr);
    const std::string said = testing::internal::GetCapturedStderr();
    return status == 1 ? said : "status " + std::to_string(status);
  }

  CallbackFiles files;
};

INSTANTIATE_TEST_SUITE_P(, AnException, testing::ValuesIn(callbacksThatMayThrow()),
                         [](const auto& test) { return std::string("In") + test.param.name; });

TEST_P(AnException, EndsEitherLoopWithItsMessageAndStatusOne) {
  for (const char* loop : {"--lockstep", "--real-time"}) {
    EXPECT_THAT(failureIn(loop, [] { throw std::runtime_error("out of shells"); }),
                testing::EndsWith("error: the game stopped with an exception: out of shells\n"));
    EXPECT_THAT(failureIn(loop, [] { throw 7; }), testing::EndsWith("that is not a std::exception\n"));
  }
}

TEST_P(AnException, ReachesWhoeverTicksAndLeavesAWorldThatWorks) {
  Engine engine = Engine::create({.backend = Backend::Null}).value();
  World& world = engine.world();
  arm({world, files, [&](const InputEvent& event) { engine.send(event); }}, [] { throw 7; });
  EXPECT_THROW(engine.tick(30), int);

  const Ref<WorldObject> box = world.spawn("box");
  box->setMesh(world.meshes().box());
  box->setShape(Shape::box());
  engine.tick(2);
  EXPECT_EQ(engine.draw().visibleObjects, 1U);
  EXPECT_EQ(world.collision().raycast({{0, 0, 5}}).value_or(Hit()).object, box);

  const std::uint64_t hash = world.hash();
  saveGame(world, files.nameOf("after.save"));
  box->destroy();
  engine.tick();
  EXPECT_EQ(engine.draw().visibleObjects, 0U);
  ASSERT_TRUE(loadGame(world, files.nameOf("after.save")));
  EXPECT_EQ(world.hash(), hash);
  engine.tick();
  EXPECT_EQ(engine.draw().visibleObjects, 1U);
}

}  // namespace
}  // namespace tercet::test
