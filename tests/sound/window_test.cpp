#include "programs/on_a_screen.h"
#include "sound/sound_fixture.h"

namespace tercet::test {
namespace {

class SoundOnAScreen : public OnAScreen {
 protected:
  SoundOnAScreen() {
    writeTone(folder_ / "long.ogg", {.seconds = 11, .format = kVorbis});
    folder_.write("level.json", R"({"version": 1, "objects": [
      {"class": "music", "properties": {"file": "long.ogg", "playing": true}}]})");
  }

  Words playing(const Words& flags) const {
    Words command{"ALSOFT_DRIVERS=wave", "ALSOFT_CONF=" + device.settings.string(), "tercet", "run", "level.json"};
    command.insert(command.end(), {"--assets", ".", "--size", "64x64"});
    command.insert(command.end(), flags.begin(), flags.end());
    return onDisplay(command);
  }

  WaveDevice device{folder_};
};

TEST_F(SoundOnAScreen, OnlyAWindowThatIsNotMutedOpensTheDevice) {
  std::vector<std::string> hashes;
  for (const char* flag : {"--mute", "--headless", "--real-time"}) {
    EXPECT_FALSE(std::filesystem::exists(device.output)) << "before " << flag;
    const Outcome outcome = run(folder_, playing({flag, "--ticks", "5", "--print-hash"}));
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    hashes.push_back(outcome.out);
  }
  EXPECT_THAT(hashes, testing::Each(hashes[0]));
  EXPECT_TRUE(std::filesystem::remove(device.output));

  const Process game(folder_.path(), playing({}));
  EXPECT_TRUE(device.comesToPlay(440));
}

}  // namespace
}  // namespace tercet::test
