// The game as a program.
#include <fmt/core.h>

#include "programs/on_a_screen.h"
#include "tank_frenzy/playing.h"
#include "tank_frenzy/robot.h"
#include "tank_frenzy/shell.h"
#include "tank_frenzy/siege.h"

namespace frenzy::test {
namespace {

using tercet::test::eventually;
using tercet::test::Patch;
using tercet::test::ScratchFolder;
using tercet::test::Words;
using testing::StartsWith;

Words gameIn(const ScratchFolder& home, const Words& flags) {
  Words command{"XDG_DATA_HOME=" + home.path().string(), "tank_frenzy"};
  command.insert(command.end(), flags.begin(), flags.end());
  return command;
}

// What it prints, having found nothing to warn of.
std::string printedBy(const ScratchFolder& home, Words flags) {
  flags.insert(flags.end(), {"--backend", "null", "--print-hash"});
  if (flags.front() != "--replay") flags.emplace_back("--low");  // which halves the time
  tercet::test::Process game(home.path(), gameIn(home, flags));
  for (int minutes = 0; minutes < 5; ++minutes) eventually([&] { return game.ended(); });  // a sanitizer is slow
  const tercet::test::Outcome outcome = game.finish();
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.err, "");
  return outcome.out;
}

TEST(WholeMatch, TheComputerWinsAndItsRecordingReplaysToTheSameHash) {
  const ScratchFolder home;
  const std::string played = printedBy(home, {"--autoplay", "--ticks", "40000", "--record", "match.trec"});
  EXPECT_THAT(played, testing::MatchesRegex("Victory at tick [0-9]+: Siege, wave 5, score [0-9]+\n[0-9a-f]{16}\n"));
  EXPECT_EQ(printedBy(home, {"--replay", "match.trec"}), played);
}

TEST(WholeMatch, TheComputerWinsFromAnotherSeedWithTwoTanks) {
  EXPECT_THAT(printedBy({}, {"--autoplay", "--players", "2", "--seed", "2", "--ticks", "40000"}),
              StartsWith("Victory"));
}

// Who is aiming at whom, by where they are.
std::vector<std::pair<float, float>> quarrels(const World& world) {
  std::vector<std::pair<float, float>> found;
  for (const Ref<Robot>& robot : world.findAll<Robot>()) {
    if (robot->target()) found.emplace_back(robot->worldPosition().x, robot->target()->position().x);
  }
  return found;
}

TEST_F(Playing, AMatchSavedHalfwayGoesOnInANewProcessToAWin) {
  play({.rules = {.computer = true}, .skipTitle = true, .low = true});
  const auto inTheThick = [&] {
    return match().as<Siege>()->wave() == 3 && tank() && glm::length(tank()->velocity()) > 1 &&
           tank()->leftTrack->animator().time() > 0 && quarrels(world).size() > 2 && !world.findAll<Shell>().empty() &&
           !world.findAll<Tween>().empty() && !world.waitingDeliveries().empty();
  };
  ASSERT_TRUE(within(400, inTheThick));
  const std::string file = (home / "half.save").string();
  saveGame(world, file);

  Engine other = makeEngine(home);
  World& loaded = other.world();
  Game::play(loaded, {});
  ASSERT_TRUE(loadGame(loaded, file));
  const Ref<Tank> twin = loaded.findAll<Commander>().at(0)->tank();
  EXPECT_EQ(quarrels(loaded), quarrels(world));
  EXPECT_EQ(loaded.waitingDeliveries().size(), world.waitingDeliveries().size());
  EXPECT_EQ(loaded.findAll<Timer>().size(), world.findAll<Timer>().size());
  EXPECT_EQ(twin->leftTrack->animator().time(), tank()->leftTrack->animator().time());
  EXPECT_EQ(twin->velocity(), tank()->velocity());
  EXPECT_EQ(loaded.random().state(), world.random().state());
  EXPECT_EQ(loaded.hash(), world.hash());

  // The hash covers all of those, and each has had its effect five seconds on.
  engine.tick(300);
  EXPECT_EQ(printedBy(home, {"--load", file, "--ticks", "300"}), fmt::format("{:016x}\n", world.hash()));

  const std::string played = printedBy(home, {"--load", file, "--ticks", "40000", "--record", "rest.trec"});
  EXPECT_THAT(played, StartsWith("Victory"));
  ASSERT_TRUE(std::filesystem::remove(file));
  EXPECT_EQ(printedBy(home, {"--replay", "rest.trec"}), played);
}

bool isAmber(Pixel p) { return p.r > 240 && p.g > 160 && p.g < 200 && p.b < 80; }
bool isHealthGreen(Pixel p) { return p.g > 215 && p.r < 125 && p.b < 115; }

TEST(WholeMatch, IsDrawnWithItsOwnModelsAndItsDashboard) {
  for (const Words& mode : {Words{"--siege"}, Words{"--frenzy", "--tanks", "100", "--low"}}) {
    const ScratchFolder home;
    Words flags{"--autoplay", "--headless", "--size", "320x180", "--ticks", "3", "--screenshot", "shot.png"};
    flags.insert(flags.end(), mode.begin(), mode.end());
    const tercet::test::Outcome outcome = run(home, gameIn(home, flags));
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(outcome.err, "");
    const Image picture = Image::load(home / "shot.png").value();
    EXPECT_GT(Patch(picture, [](Pixel p) { return p.g > p.b + 20; }).pixels, 5000) << "ground";
    EXPECT_GT(Patch(picture, isHealthGreen).pixels, 200) << "health";
    EXPECT_EQ(Patch(picture, [](Pixel p) { return p == Pixel{255, 0, 255}; }).pixels, 0) << "placeholders";
  }
}

class GameInAWindow : public tercet::test::OnAScreen {};

TEST_F(GameInAWindow, IsStartedPausedAndLeftByRealKeys) {
  tercet::test::Process game(folder_.path(), onDisplay(gameIn(folder_, {"--low", "--mute", "--size", "400x300"})));
  const auto sees = [&](bool menu) {
    return eventually([&] {
      const Image now = screen();
      return game.ended() || (menu ? Patch(now, isAmber).pixels > 2000 : Patch(now, isHealthGreen).pixels > 500);
    });
  };
  ASSERT_TRUE(sees(true));
  xdotool({"search", "--name", "Tank Frenzy", "windowfocus", "--sync", "key", "Return"});
  ASSERT_TRUE(sees(false));
  xdotool({"key", "Escape"});
  ASSERT_TRUE(sees(true));
  ASSERT_FALSE(game.ended()) << game.finish().err;
  xdotool({"key", "Up", "Return"});  // round to the last item, Quit
  const tercet::test::Outcome outcome = game.finish();
  EXPECT_EQ(outcome.status, 0) << outcome.err;
}

}  // namespace
}  // namespace frenzy::test
