#include "app/launch.h"
#include "input/controls.h"
#include "replay/live_input.h"
#include "support/scratch_folder.h"
#include "world/simulation.h"

namespace tercet::test {
namespace {

// A world that is fed as App feeds it.
class PadsOnTheirWay : public testing::Test {
 protected:
  std::size_t tick() {
    const std::span<const Event> events = live.take(simulation);
    simulation.tick({.events = events}, {});
    return events.size();
  }

  detail::Jobs jobs{1};
  detail::PacketMailbox packets;
  detail::ReturnMailbox returns;
  detail::Simulation simulation{{}, jobs, packets, returns};
  detail::LiveInput live;
  const Input& input = simulation.world().input();
};

TEST_F(PadsOnTheirWay, AFloodOfMotionIsThinnedAndAFlickIsKept) {
  std::vector<Event> events;
  for (int step = -100; step <= 100; ++step) {
    events.push_back(Event::tilt(Stick::Left, {1 - static_cast<float>(std::abs(step)) / 100, 0.1f}));
    events.push_back(Event::push(Key::PadLeftTrigger, 0.2f));
  }
  live.add(events, true);
  EXPECT_EQ(tick(), 6u);
  EXPECT_TRUE(input.pressed(Key::LeftStickRight) && input.released(Key::LeftStickRight));
  EXPECT_EQ(input.pad(0).stick(Stick::Left), Vec2(0, 0.1f));
}

TEST_F(PadsOnTheirWay, AfterAPauseTheGameLearnsOnlyHowThingsStand) {
  live.add(std::vector{Event::press(Key::PadA, 0), Event::press(Key::PadB, 1)}, true);
  tick();
  live.add(std::vector{Event::unplug(0), Event::press(Key::PadX, 1), Event::release(Key::PadX, 1),
                       Event::plug(2, PadStyle::Nintendo), Event::tilt(Stick::Right, {-0.25f, 1}, 2),
                       Event::label(Key::W, U'z')},
           false);
  tick();
  EXPECT_TRUE(input.released(Key::PadA) && !input.pad(0).plugged());
  EXPECT_TRUE(input.down(Key::PadB) && !input.pressed(Key::PadB) && !input.down(Key::PadX));
  EXPECT_EQ(input.pad(2).style(), PadStyle::Nintendo);
  EXPECT_EQ(input.pad(2).stick(Stick::Right), Vec2(-0.25f, 1));
  EXPECT_EQ(input.label(Key::W), "Z");
}

// Two players walk and fire by bindings from `keys`, and one is given a new key on the way.
struct Duel {
  std::string keys;
  Vec3 walked{0};
  std::string label{};

  static void steer(const detail::Controls& controls) {
    switch (controls.world.tick()) {
      case 1: return controls.input.send(Event::plug(0));
      case 2: return controls.input.send(Event::plug(5, PadStyle::PlayStation));
      case 3: return controls.input.send(Event::tilt(Stick::Right, {0.6f, 0}, 5));
      case 7: return controls.input.send(Event::push(Key::PadRightTrigger, 0.7f, 5));
      case 9: return controls.input.send(Event::unplug(5));
      case 10: return controls.input.send(Event::label(Key::W, U'z'));
      case 12: return controls.input.send(Event::press(Key::W));
      default: return;
    }
  }

  void setUp(World& world) {
    Actions& actions = world.actions();
    addTankActions(actions);
    actions.setPlayerCount(2);
    EXPECT_TRUE(actions.load(keys));
    world.everyTick([this, &world, &actions, tank = world.spawn()](float) {
      PlayerActions second = actions.player(1);
      tank->move({second.vector("move").x, second.pressed("fire") ? 1 : 0, 0});
      walked = tank->position();
      label = second.label("fire", 1) + actions.player().label("fire");
      if (world.tick() == 11)
        actions.player().listen("fire", {.done = [&](const Rebound&) { EXPECT_TRUE(actions.save(keys)); }});
    });
  }

  int run(std::vector<const char*> flags, bool steered) {
    flags.insert(flags.begin(), {"duel", "--backend", "null"});
    detail::Launch launch(static_cast<int>(flags.size()), flags.data(), {.title = "Duel"});
    if (steered) launch.flags.run.steer = steer;
    return launch.run([this](World& world) { setUp(world); }, nullptr);
  }
};

TEST(RecordedActions, AReplayHasThePadsAndTheBindingsOfTheRecordingAndWritesNone) {
  const ScratchFolder folder;
  const std::string recording = (folder / "duel.trec").string();
  Duel played{folder.write("keys.txt", "tercet bindings 1\n[player 2]\nmove = RightStickLeft RightStickRight None None")
                  .string()};
  Duel replayed = played;
  ASSERT_EQ(played.run({"--ticks", "15", "--record", recording.c_str()}, true), 0);
  EXPECT_NEAR(played.walked.x, 3, 1e-5);
  EXPECT_EQ(played.walked.y, 1);
  EXPECT_EQ(played.label, "R2Z");
  EXPECT_THAT(contentsOf(played.keys), testing::HasSubstr("fire = W,"));

  folder.write("keys.txt", "another player's");
  ASSERT_EQ(replayed.run({"--replay", recording.c_str()}, false), 0);
  EXPECT_EQ(replayed.walked, played.walked);
  EXPECT_EQ(replayed.label, played.label);
  EXPECT_EQ(contentsOf(played.keys), "another player's");
}

}  // namespace
}  // namespace tercet::test
