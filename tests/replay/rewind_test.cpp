#include <gmock/gmock.h>

#include <deque>
#include <map>

#include "debugger/debugger.h"
#include "replay/arena.h"
#include "replay/playthrough.h"

namespace tercet::test {
namespace {

namespace edit = detail::edit;
using Act = std::function<void(const Controls&)>;

// Plays up to a tick and pauses, and then does one thing in each of the debugger's frames that finds the game paused.
// After the last it closes the window.
class Rewinding : public testing::Test {
 protected:
  Outcome play(std::uint64_t ticks, std::deque<Act> acts, const Words& flags = {}) {
    bool played = false;
    const auto steer = [&](const Controls& controls) {
      if (!played) {
        hashes_[controls.world.tick()] = controls.world.hash();
        playAndMeddle(controls);
        played = controls.world.tick() == ticks;
        if (played) controls.time.pause();
      } else if (!controls.time.state().paused) {
        if (controls.world.tick() == pauseAt_) controls.time.pause();
      } else if (acts.empty()) {
        controls.input.send(InputEvent::quit());
      } else {
        acts.front()(controls);
        acts.pop_front();
      }
    };
    Outcome outcome = Arena{.more = more_, .steer = steer}.capture(flags);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_TRUE(acts.empty());
    return outcome;
  }

  static Act seek(std::uint64_t tick) {
    return [tick](const Controls& controls) { controls.time.seek(tick); };
  }
  Act runTo(std::uint64_t tick) {
    return [this, tick](const Controls& controls) {
      pauseAt_ = tick;
      controls.time.resume();
    };
  }
  Act expectFirstHash(std::uint64_t tick) {
    return [this, tick](const Controls& controls) {
      EXPECT_EQ(controls.world.tick(), tick);
      EXPECT_EQ(controls.world.hash(), hashes_.at(tick)) << tick;
      EXPECT_EQ(controls.time.state().divergence, nullptr);
    };
  }

  std::function<void(World&)> more_;
  std::map<std::uint64_t, std::uint64_t> hashes_;
  std::uint64_t pauseAt_ = 0;
  ScratchFolder folder_;
};

TEST_F(Rewinding, GivesTheHashFirstSeenAtThatTick) {
  more_ = [&](World& world) { hashes_.try_emplace(0, world.hash()); };
  std::deque<Act> acts;
  for (const std::uint64_t tick : {129, 60, 61, 0, 15, 16, 130, 1})
    acts.insert(acts.end(), {seek(tick), expectFirstHash(tick)});
  acts.insert(acts.end(),
              {[](const Controls& c) { c.time.step(); }, expectFirstHash(2), runTo(77), expectFirstHash(77)});
  EXPECT_EQ(play(130, acts).err, "");
}

TEST_F(Rewinding, PlayGoesOnFromThereAndTheFileFollows) {
  const std::string file = (folder_ / "run").string();
  const Act takeOver = [&](const Controls& controls) {
    EXPECT_EQ(detail::readRecording(file).value().log.end().tick, 120U);
    controls.time.takeOver();
    EXPECT_EQ(controls.time.state().end, 20U);
    EXPECT_EQ(detail::readRecording(file).value().log.end().tick, 20U);
    EXPECT_TRUE(controls.world.input().down(Key::A));
  };
  const Act lastEdit = [&](const Controls& controls) {
    EXPECT_NE(controls.world.hash(), hashes_.at(50));
    EXPECT_FALSE(controls.world.input().down(Key::A)) << "the player let go of it, in the future that was dropped";
    EXPECT_TRUE(controls.world.input().down(Key::D));
    EXPECT_TRUE(controls.editor.apply({edit::Delete{detail::idOf(controls.world.find("crate"))}}));
  };
  const Outcome played = play(120, {seek(20), takeOver, runTo(50), lastEdit}, {"--record", file});
  const Outcome replayed = Arena{}.capture({"--replay", file});
  EXPECT_EQ(replayed.err, "");
  EXPECT_EQ(replayed.out, played.out);
}

TEST_F(Rewinding, AnEditDropsTheFutureAndTheEndOfTheHistoryGoesLive) {
  const Act undo = [](const Controls& controls) {
    EXPECT_EQ(controls.time.state().end, 40U);
    EXPECT_TRUE(controls.editor.apply({edit::Undo{}}));
    EXPECT_EQ(controls.time.state().end, 12U);
  };
  const Act isLive = [](const Controls& controls) {
    EXPECT_FALSE(controls.world.replaying() || controls.world.find("ball"));
    EXPECT_EQ(controls.time.state().end, 18U);
  };
  play(40, {seek(12), undo, seek(5), runTo(18), isLive});
}

TEST_F(Rewinding, WritesAndTracesNothing) {
  const std::string level = (folder_ / "saved.json").string();
  std::vector<bool> setUps;
  more_ = [&](World& world) { setUps.push_back(world.rewinding()); };
  const Act remove = [&](const Controls&) { EXPECT_TRUE(std::filesystem::remove(level)); };
  const Words flags{"--trace-io", "--save", level};
  const std::string once = play(80, {remove}, flags).out;
  EXPECT_THAT(once, testing::HasSubstr("Increment"));
  EXPECT_EQ(play(80, {remove, seek(10), seek(80)}, flags).out, once);
  EXPECT_FALSE(std::filesystem::exists(level));
  EXPECT_THAT(setUps, testing::ElementsAre(false, false, true));
}

TEST_F(Rewinding, StateOutsideTheSetUpIsFoundOut) {
  more_ = [ticks = std::make_shared<int>(0)](World& world) {
    world.everyTick([=, &world](float) {
      if (++*ticks == 35) world.find("paddle")->setScale(2);
    });
  };
  const Act isNamed = [](const Controls& controls) {
    ASSERT_NE(controls.time.state().divergence, nullptr);
    EXPECT_EQ(controls.time.state().divergence->tick, 5U);
  };
  EXPECT_THAT(play(30, {seek(20), isNamed}).err, testing::StartsWith("warning: the replay diverges at tick 5"));
}

TEST_F(Rewinding, APropertyThatDiffersIsFoundOutSoonAfter) {
  more_ = [runs = 0](World& world) mutable { world.find<Counter>("kicks")->max = 100 + ++runs; };
  EXPECT_THAT(play(30, {seek(20)}).err, testing::ContainsRegex("at tick 17, in properties .*every 17 ticks"));
}

TEST_F(Rewinding, AFileThatChangedInPlayIsNamedAsTheCause) {
  const auto model = folder_.write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  more_ = [&](World& world) {
    world.spawn()->setMesh(world.meshes().load(model.string()));
    world.everyTick([&](float) {
      if (world.tick() == 20 && !world.replaying()) folder_.write("a.obj", "v 0 0 0\nv 1.5 0 0\nv 0 9 0\nf 1 2 3\n");
    });
  };
  EXPECT_THAT(play(30, {seek(20)}, {"--reload"}).err,
              testing::HasSubstr("an asset's file changed in play, at tick 22"));
}

TEST_F(Rewinding, WhatIsPressedInAPauseReachesTheGameOnlyIfItIsStillHeld) {
  const Act press = [](const Controls& controls) {
    for (const InputEvent& event : {InputEvent::press(Key::Q), InputEvent::release(Key::Q), InputEvent::press(Key::W),
                                    InputEvent::mouseMove({9, 8}, {500, 500})})
      controls.input.send(event);
  };
  const Act sees = [](const Controls& controls) {
    const Input& input = controls.world.input();
    EXPECT_TRUE(controls.world.tick() == 3 && input.pressed(Key::W) && !input.down(Key::Q));
    EXPECT_EQ(input.mousePosition(), Vec2(9, 8));
    EXPECT_EQ(input.mouseDelta(), Vec2(0));
  };
  play(2, {press, [](const Controls& c) { c.time.step(); }, sees});
}

class RewoundPictures : public Rewinding {
 protected:
  Image pictureAfter(std::uint64_t ticks, std::deque<Act> acts, const char* crates) {
    const std::string file = (folder_ / "last.png").string();
    play(ticks, std::move(acts), {"--backend", "gl", "--headless", "--screenshot", file, "--crates", crates});
    return Image::load(file).value();
  }
};

TEST_F(RewoundPictures, ShowTheTickAsItFirstLooked) {
  const Image first = pictureAfter(18, {}, "2");
  EXPECT_EQ(pictureAfter(68, {seek(18)}, "2").pixels, first.pixels);
  EXPECT_NE(pictureAfter(68, {}, "2").pixels, first.pixels);
}

TEST_F(RewoundPictures, ShowEditsInAPauseAsTheNextTickWill) {
  more_ = [](World& world) {
    world.spawn<PointLight>("lamp")->setPosition({-2, 1, 4});
    world.debug().line({-5, 3, 0}, {5, 3, 0}, {1, 0, 0}, 100);
  };
  const Act change = [](const Controls& controls) {
    const auto id = [&](const char* name) { return detail::idOf(controls.world.find(name)); };
    const auto apply = [&](detail::Command command) { EXPECT_TRUE(controls.editor.apply({std::move(command)})); };
    apply(edit::Delete{id("lamp")});
    apply(edit::Create{.what = "point_light", .position = {2, 1, 4}});
    apply(edit::Create{.kind = edit::Create::Kind::Shape, .what = "box", .name = "new"});
    apply(edit::SetPose{id("new"), {.position = {-3, 1, 0}, .scale = {1, 3, 1}}});
    apply(edit::Delete{id("paddle")});
  };
  const Image paused = pictureAfter(2, {change}, "0");
  EXPECT_EQ(pictureAfter(2, {change, [](const Controls& c) { c.time.step(); }}, "0").pixels, paused.pixels);
  EXPECT_NE(pictureAfter(2, {}, "0").pixels, paused.pixels);
}

TEST(Timeline, ItsKeysPauseStepRewindAndChangeTheSpeed) {
  if (!detail::Debugger::available()) GTEST_SKIP() << "the debugger is compiled out";
  using State = detail::TimeState;
  std::uint64_t pausedAt = 0;
  const std::vector<std::pair<Key, std::function<bool(const State&)>>> presses{
      {Key::Space, [&](const State& now) { return pausedAt = now.tick, now.paused; }},
      {Key::Period, [&](const State& now) { return now.tick == pausedAt + 1; }},
      {Key::Comma, [&](const State& now) { return now.tick == pausedAt && now.end == pausedAt + 1; }},
      {Key::LeftBracket, [](const State& now) { return now.speed == 0.5; }},
      {Key::RightBracket, [](const State& now) { return now.speed == 1; }},
      {Key::F1, [&](const State& now) { return now.tick > pausedAt + 3; }}};
  std::size_t sent = 0;
  int frames = 0;
  const auto steer = [&](const Controls& controls) {
    const bool ready = sent == 0 || presses[sent - 1].second(controls.time.state());
    if (++frames > 600 || (ready && sent == presses.size())) return controls.input.send(InputEvent::quit());
    if (!ready) return;
    controls.input.send(InputEvent::press(presses[sent].first));
    controls.input.send(InputEvent::release(presses[sent++].first));
  };
  EXPECT_EQ(Arena{.steer = steer}.capture({"--debug", "--size", "800x600"}).status, 0);
  EXPECT_LT(frames, 600) << "after key " << sent;
}

// The arena with nothing round it, so that nothing watches its ticks.
struct BareArena {
  BareArena() { game.start(); }

  detail::Jobs jobs{1};
  detail::PacketMailbox packets;
  detail::ReturnMailbox returns;
  detail::Playthrough game{
      {[this] { return std::make_unique<detail::Simulation>(detail::WorldConfig{}, jobs, packets, returns, Vec2(8)); },
       [](World& world) { setUpArena(world, 3); }}};
};

TEST(BetweenTicks, PacketsAndQueriesDoNotChangeTheGamesCourse) {
  BareArena shown, unshown;
  for (BareArena* arena : {&shown, &unshown}) {
    detail::Playthrough& game = arena->game;
    World& world = game.world();
    Random random(3);
    const auto look = [&] {
      if (arena != &shown) return;
      game.show();
      static_cast<void>(world.collision().raycast({{0, 9, 0}, {0, -1, 0}}));
      static_cast<void>(world.hash());
    };
    for (int round = 0; round < 400; ++round) {
      look();
      const std::vector<Ref<Spatial>> all = world.findAll<Spatial>();
      const auto any = [&] {
        return detail::idOf(all[static_cast<std::size_t>(random.between(0.0f, all.size() - 0.01f))]);
      };
      const detail::Command commands[] = {
          edit::SetPose{any(), {.position = {random.between(-2.0f, 2.0f), 1, 0}}},
          edit::Create{.kind = edit::Create::Kind::Shape, .what = "box", .parent = any()},
          edit::Create{.what = "point_light"},
          edit::Reparent{any(), any()},
          edit::SetProperty{any(), "mass", 1.0f},
          edit::Delete{any()},
          edit::Undo{}};
      static_cast<void>(game.editor().apply({commands[static_cast<int>(random.between(0.0f, 6.99f))]}));
      look();
      if (round % 3 == 0) game.playTick({}, {});
    }
  }
  EXPECT_EQ(shown.game.world().hash(), unshown.game.world().hash());
}

TEST(BetweenTicks, AGameThatNoOneWatchedCanStillBeRewound) {
  BareArena arena;
  std::uint64_t first = 0;
  for (int tick = 1; tick <= 50; ++tick) {
    const InputEvent event = tick % 10 < 4 ? InputEvent::press(Key::D) : InputEvent::release(Key::D);
    arena.game.playTick({&event, 1}, {});
    if (tick == 33) first = arena.game.world().hash();
  }
  arena.game.start();
  while (arena.game.tick() < 33) arena.game.replayTick({}, detail::PlayMode::Rewind);
  EXPECT_EQ(arena.game.world().hash(), first);
}

}  // namespace
}  // namespace tercet::test
