#include <gmock/gmock.h>

#include "replay/arena.h"
#include "replay/recording.h"

namespace tercet::test {
namespace {

using detail::LogEntry;
using detail::PlayLog;
using detail::Recording;
using testing::HasSubstr;

std::vector<std::string> entriesOf(const PlayLog& log) {
  std::vector<std::string> lines;
  for (PlayLog::Position at; at.tick <= log.end().tick; ++at.tick) {
    while (const std::optional<LogEntry> entry = log.next(at)) {
      const InputEvent& event = entry->event;
      lines.push_back(testing::PrintToString(std::tuple(at.tick, entry->kind, event.kind, event.key, event.position.x,
                                                        event.delta.y, entry->bytes.size(), entry->count)));
    }
  }
  return lines;
}

// Three parts of ten ticks, with every kind of entry.
struct SampleFile {
  SampleFile() {
    detail::RecordingEncoder encoder(start);
    ends.push_back(encoder.bytes.size());
    const std::vector<std::byte> edit(200, std::byte{7});
    for (std::uint64_t tick = 1; tick <= 30; ++tick) {
      if (tick == 2) log.add({.event = InputEvent::press(Key::MouseLeft)});
      if (tick == 2) log.add({.event = InputEvent::mouseMove({1.5f, 2}, {-3, 4})});
      if (tick == 11) log.add({.event = InputEvent::wheel(-1)});
      if (tick == 12) log.add({.event = InputEvent::resize(30, 20)});
      if (tick == 13) log.add({.kind = LogEntry::Kind::Loads, .count = 300});
      if (tick == 14) log.add({.kind = LogEntry::Kind::Reload});
      if (tick == 29) log.add({.event = InputEvent::release(Key::MouseLeft)});
      if (tick == 30) log.add({.event = InputEvent::quit()});
      log.addTick();
      log.setCheck(tick, tick * 0x0101010101010101);
      if (tick == 20) log.add({.kind = LogEntry::Kind::Edit, .bytes = edit});
      if (tick % 10 != 0) continue;
      encoder.addPlay(log, log.end());
      ends.push_back(encoder.bytes.size());
    }
    encoder.addEnd(77);
    bytes = encoder.bytes;
  }

  detail::RecordingStart start{
      .title = "Jeu \xc3\xa9", .seed = ~0ULL, .tickRate = 59.94, .options = {{"LEVEL", "a b"}}};
  PlayLog log;
  std::vector<std::byte> bytes;
  std::vector<std::size_t> ends;  // of the parts
};

TEST(RecordingFile, GivesBackWhatWasWritten) {
  const SampleFile file;
  const Recording read = detail::decodeRecording(file.bytes, "a").value();
  EXPECT_EQ(read.start, file.start);
  EXPECT_EQ(read.log.end(), file.log.end());
  EXPECT_EQ(entriesOf(read.log), entriesOf(file.log));
  EXPECT_EQ(entriesOf(read.log).size(), 9U);
  for (std::uint64_t tick = 0; tick <= 31; ++tick) EXPECT_EQ(read.log.check(tick), file.log.check(tick));
  EXPECT_TRUE(read.ended);
  EXPECT_EQ(read.endHash, 77U);
}

TEST(RecordingFile, DamageAtAnyByteIsRefused) {
  const SampleFile file;
  for (std::size_t at = 0; at < file.bytes.size(); ++at) {
    for (const std::byte flipped : {std::byte{1}, std::byte{128}, std::byte{255}, file.bytes[at]}) {
      if (flipped == std::byte{0}) continue;
      std::vector<std::byte> bytes = file.bytes;
      bytes[at] ^= flipped;
      const Result<Recording> read = detail::decodeRecording(bytes, "a.trec");
      ASSERT_FALSE(read) << at;
      ASSERT_THAT(read.error().message(), testing::AllOf(testing::StartsWith("a.trec: "), HasSubstr("damaged"))) << at;
    }
  }
}

TEST(RecordingFile, OneCutAnywhereGivesItsWholeParts) {
  const SampleFile file;
  for (std::size_t size = 0; size < file.bytes.size(); ++size) {
    const Result<Recording> read = detail::decodeRecording(std::span(file.bytes).first(size), "a");
    const auto parts = std::ranges::count_if(file.ends, [&](std::size_t end) { return end <= size; });
    ASSERT_EQ(static_cast<bool>(read), parts > 0) << size;
    if (!read) continue;
    ASSERT_EQ(read.value().log.end().tick, 10 * (parts - 1));
    ASSERT_FALSE(read.value().ended);
  }
}

TEST(RecordingFile, ZerosAfterAPowerCutAreACutAndAMissingPartIsDamage) {
  const SampleFile file;
  std::vector<std::byte> bytes = file.bytes;
  std::fill(bytes.begin() + file.ends[2], bytes.end(), std::byte{0});
  EXPECT_EQ(detail::decodeRecording(bytes, "a").value().log.end().tick, 20U);

  bytes = file.bytes;
  bytes.erase(bytes.begin() + file.ends[1], bytes.begin() + file.ends[2]);
  EXPECT_THAT(detail::decodeRecording(bytes, "a").error().cause, HasSubstr("after tick 10, fails its checksum"));
}

TEST(RecordingFile, SoundChecksumsDoNotExcuseNonsense) {
  detail::RecordingEncoder stopped({.tickRate = 0});
  EXPECT_THAT(detail::decodeRecording(stopped.bytes, "a").error().cause, HasSubstr("makes no sense"));

  Random random(5);
  int taken = 0;
  for (int round = 0; round < 5000; ++round) {
    std::vector<std::byte> entries(static_cast<std::size_t>(random.between(1.0f, 7.0f)));
    for (std::byte& byte : entries) byte = static_cast<std::byte>(static_cast<int>(random.between(0.0f, 11.0f)));
    PlayLog log;
    if (!log.extend(entries, 12)) continue;
    ++taken;
    PlayLog::Position at;
    for (; at.tick <= 12; ++at.tick) {
      while (log.next(at)) {
      }
    }
    ASSERT_EQ(at.offset, entries.size());
  }
  EXPECT_THAT(taken, testing::AllOf(testing::Gt(50), testing::Lt(2500)));
}

TEST(PlayLogs, KeepChecksAsAPlainArrayWould) {
  Random random(9);
  PlayLog log;
  std::vector<std::uint64_t> plain(61);
  for (std::uint64_t round = 1; round < 2000; ++round) {
    const auto tick = static_cast<std::uint64_t>(random.between(1.0f, 59.0f));
    if (round % 40 == 0) {
      log.cut({.tick = tick});
      std::fill(plain.begin() + tick + 1, plain.end(), 0);
    } else {
      log.setCheck(tick, plain[tick] = round);
    }
    for (std::uint64_t at = 0; at < plain.size(); ++at) ASSERT_EQ(log.check(at), plain[at]) << round;
  }
}

// Never make this file again. Its hashes are marked as being of no engine's, so it rests only on the format.
TEST(RecordingFile, Version1StillPlays) {
  std::vector<std::string> seen;
  const auto watch = [&](World& world) {
    EXPECT_EQ(world.input().pictureSize(), Vec2(40, 30));
    EXPECT_EQ(world.tickSeconds(), 1.0f / 50);
    EXPECT_EQ(world.objectCount(), 7U);
    world.everyTick([&](float) {
      const Input& input = world.input();
      const auto note = [&](bool happened, const char* what) {
        if (happened) seen.push_back(std::to_string(world.tick()).append(what));
      };
      note(input.pressed(Key::A), " press");
      note(input.released(Key::A), " release");
      note(input.mouseDelta() == Vec2(0, -7), " move");
      note(world.tick() == 11 && world.find("ball"), " ball");
      note(world.tick() == 16 && world.find("ball")->position() == Vec3(0.3f, 6, 0), " raised");
      note(world.tick() == 45, " end");
    });
  };
  const Outcome outcome = Arena{.more = watch}.capture({"--replay", TERCET_SOURCES "/tests/replay/version1.trec"});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.err, HasSubstr("is not checked"));
  EXPECT_THAT(seen, testing::ElementsAre("4 press", "11 ball", "16 raised", "26 move", "41 release", "45 end"));
}

}  // namespace
}  // namespace tercet::test
