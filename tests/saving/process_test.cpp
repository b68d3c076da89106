// Saved games with App: in new processes, in recordings, and under a rewind.
#include <map>

#include "frame/mailbox.h"
#include "saving/skirmish.h"

namespace tercet::test {
namespace {

using testing::HasSubstr;

class SavingProcess : public testing::Test {
 protected:
  Outcome play(const Words& flags) {
    Words command{"TERCET_USER_FOLDER=", "XDG_DATA_HOME=" + (folder_ / "data").string(), TERCET_SAVING_TEST,
                  "--skirmish"};
    command.insert(command.end(), flags.begin(), flags.end());
    return run(folder_, command);
  }
  std::string hashAfter(const Words& flags) {
    const Outcome outcome = play(flags);
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
    EXPECT_EQ(outcome.out.size(), 17u);
    return outcome.out;
  }

  ScratchFolder folder_;
  std::filesystem::path quick_ = folder_ / "data/Skirmish_ 1_2/quick.save";
};

TEST_F(SavingProcess, AMatchSavedHalfwayEndsTheSameInANewProcessAndInItsRecording) {
  const std::string whole = hashAfter({"--ticks", "180", "--save-at", "90"});
  ASSERT_TRUE(std::filesystem::exists(quick_));
  EXPECT_EQ(hashAfter({"--ticks", "90", "--load", "quick.save", "--seed", "9", "--record", "rest.trec"}), whole);
  std::filesystem::remove(quick_);
  EXPECT_EQ(hashAfter({"--replay", "rest.trec"}), whole);
}

TEST_F(SavingProcess, ASaveLoadedInARecordedGameReplaysWithTheFileGone) {
  hashAfter({"--ticks", "40", "--save-at", "40", "--seed", "3"});
  const std::string played =
      hashAfter({"--ticks", "170", "--load-at", "20", "--save-at", "60", "--record", "run.trec"});
  std::filesystem::remove_all(folder_ / "data");
  EXPECT_EQ(hashAfter({"--replay", "run.trec"}), played);
  EXPECT_FALSE(std::filesystem::exists(folder_ / "data"));
}

TEST_F(SavingProcess, ALoadThatFailedFailsAgainInItsReplay) {
  const std::string played = hashAfter({"--ticks", "30", "--load-at", "20", "--record", "run.trec"});
  hashAfter({"--ticks", "5", "--save-at", "5"});
  EXPECT_EQ(hashAfter({"--replay", "run.trec"}), played);
}

TEST_F(SavingProcess, ABadFileForLoadIsAnError) {
  folder_.write("bad.save", "TERCETSAV\n");
  const Outcome outcome = play({"--load", "bad.save"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("bad.save: is damaged"));
  EXPECT_EQ(play({"--load", "missing.save"}).status, 1);
  EXPECT_EQ(play({"--load", "bad.save", "--replay", "run.trec"}).status, 2);
}

TEST_F(SavingProcess, ARewindGoesThroughALoadAndAChangeOfLevel) {
  const std::filesystem::path file = folder_ / "rewound.save";
  std::map<std::uint64_t, std::uint64_t> hashes;
  std::vector<std::uint64_t> stops{20, 45, 155, 70};
  std::size_t compared = 0;
  const auto steer = [&](const detail::Controls& controls) {
    const detail::TimeState now = controls.time.state();
    EXPECT_EQ(now.divergence, nullptr);
    const auto [first, isNew] = hashes.try_emplace(now.tick, controls.world.hash());
    EXPECT_EQ(controls.world.hash(), first->second) << now.tick;
    compared += isNew ? 0 : 1;
    if (now.end < 160) return;
    std::filesystem::remove(file);
    if (stops.empty()) return controls.input.send(InputEvent::quit());
    controls.time.seek(stops.back());
    stops.pop_back();
  };
  EXPECT_EQ(runSkirmish({"--save-at", "30", "--load-at", "60", "--file", file.string()}, steer), 0);
  EXPECT_GE(compared, 4u);
  EXPECT_EQ(hashes.at(70), hashes.at(40));
  EXPECT_FALSE(std::filesystem::exists(file));
}

}  // namespace
}  // namespace tercet::test
