#include <thread>

#include "support/world_fixture.h"

namespace tercet::test {
namespace {

using NoRoom = WorldFixture;

TEST_F(NoRoom, APictureOfSizeZeroIsRefusedInSettingsAndInFlags) {
  for (const auto& [width, height] : {std::pair(0, 0), {0, 8}, {8, 0}, {-1, 8}}) {
    const Result<Engine> made = Engine::create({.width = width, .height = height, .backend = Backend::Null});
    ASSERT_FALSE(made);
    EXPECT_THAT(made.error().cause, testing::HasSubstr("each side is from 1 to 16384"));

    const std::string size = "--size=" + std::to_string(width) + "x" + std::to_string(height);
    const std::array flags{"game", "--backend", "null", size.c_str()};
    testing::internal::CaptureStderr();
    EXPECT_EQ(App(static_cast<int>(flags.size()), flags.data()).run([](World&) { ADD_FAILURE(); }), 2);
    EXPECT_THAT(testing::internal::GetCapturedStderr(), testing::HasSubstr("--size"));
  }
}

TEST_F(NoRoom, ACameraAndAMenuStillWorkInAWindowThatShrinksToNothing) {
  int chosen = 0;
  world.spawn<HudMenu>()->add("Play", [&] { ++chosen; });
  engine.send(InputEvent::resize(0, 0));
  engine.tick();
  engine.send(InputEvent::press(Key::Enter));
  engine.tick();
  EXPECT_EQ(chosen, 1);
  EXPECT_THAT(world.camera()->screenToRay(Vec2(0.5f)).direction, isNear(kForward));
  EXPECT_EQ(world.camera()->worldToScreen(Vec3(0)), Vec2(0.5f));
}

// The first pause is more than the loop ever catches up, and the others are each longer than a tick.
TEST(Overrun, NoTickIsSkippedOrStretchedSoTheGameEndsTheSame) {
  const auto play = [](bool overruns) {
    const std::array flags{"game",        "--backend", "null",    overruns ? "--real-time" : "--lockstep",
                           "--tick-rate", "500",       "--ticks", "60",
                           "--print-hash"};
    std::vector<float> lengths;
    testing::internal::CaptureStdout();
    const int status = App(static_cast<int>(flags.size()), flags.data()).run([&](World& world) {
      world.spawn()->setAcceleration(kRight);
      world.everyTick([&](float seconds) {
        lengths.push_back(seconds);
        if (overruns) std::this_thread::sleep_for(std::chrono::milliseconds(world.tick() == 5 ? 400 : 5));
      });
    });
    std::string hash = testing::internal::GetCapturedStdout();
    EXPECT_EQ(status, 0);
    EXPECT_EQ(lengths, std::vector(60, 0.002f));
    return hash;
  };
  const std::string onTime = play(false);
  EXPECT_THAT(onTime, testing::MatchesRegex("[0-9a-f]{16}\n"));
  EXPECT_EQ(play(true), onTime);
}

}  // namespace
}  // namespace tercet::test
