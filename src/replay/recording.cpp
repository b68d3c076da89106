#include "replay/recording.h"

#include <fmt/core.h>
#include <tercet/core/image.h>
#include <xxhash.h>

#include <algorithm>

#include "core/files.h"
#include "replay/byte_stream.h"

namespace tercet::detail {
namespace {

// The line end shows a file that has been converted as text.
constexpr std::string_view kRecordingMagic = "TERCETREC\r\n\n";

enum class PartKind : std::uint8_t { Start = 1, Play, End };

// A part's size has a checksum of its own, so that damage to it is not taken for a cut.
std::uint32_t checksumOfSize(std::span<const std::byte> size) {
  return static_cast<std::uint32_t>(XXH3_64bits(size.data(), size.size()));
}

// Each is the seed of the next, so that no part can go missing or change places.
std::uint64_t checksumOfPart(std::span<const std::byte> part, std::uint64_t before) {
  return XXH3_64bits_withSeed(part.data(), part.size(), before);
}

void writeStart(ByteSink& out, const RecordingStart& start) {
  for (const std::string* text : {&start.title, &start.program, &start.engineVersion}) out.text(*text);
  out.number(start.checkVersion);
  out.number(start.seed);
  out.fixed(std::bit_cast<std::uint64_t>(start.tickRate), 8);
  for (const int side : {start.windowSize.x, start.windowSize.y, start.pictureSize.x, start.pictureSize.y})
    out.number(static_cast<std::uint64_t>(side));
  out.text(start.workingFolder);
  out.text(start.assetRoot);
  out.number(start.options.size());
  for (const auto& [name, value] : start.options) {
    out.text(name);
    out.text(value);
  }
  out.text(start.savedGame);
}

class RecordingDecoder {
 public:
  explicit RecordingDecoder(std::span<const std::byte> bytes) : size_(bytes.size()), file_(bytes) {}

  // Returns why the file is refused, or nothing.
  std::string decode() {
    std::string cause = readPreamble();
    while (cause.empty() && !atCut()) cause = readPart();
    return cause.empty() && !started_ ? "was cut off before the game began" : cause;
  }

  Recording recording;

 private:
  std::string readPreamble() {
    if (size_ == 0) return "is empty";
    const std::string_view magic = asText(file_.raw(std::min(size_, kRecordingMagic.size())));
    if (!kRecordingMagic.starts_with(magic)) {
      return magic.starts_with("TERCETREC") ? "is damaged: its first bytes are wrong, as if it had been copied as text"
                                            : "is not a Tercet recording, or its first bytes are damaged";
    }
    const std::uint64_t version = file_.fixed(4);
    if (!file_.sound() || version == kRecordingVersion) return {};
    return fmt::format("is damaged, or is a recording of version {}; this engine reads version {}", version,
                       kRecordingVersion);
  }

  // After a power cut, what had not reached the disk may read as zeros.
  bool atCut() const {
    return !file_.sound() || std::ranges::all_of(file_.rest(), [](std::byte byte) { return byte == std::byte{0}; });
  }

  std::string readPart() {
    const std::size_t offset = size_ - file_.rest().size();
    const auto damaged = [&](std::string_view how) {
      return fmt::format("is damaged: the part at byte {}, after tick {}, {}", offset, recording.log.end().tick, how);
    };
    if (recording.ended) return damaged("comes after the end");
    const std::span<const std::byte> size = file_.raw(4);
    const std::uint64_t sizeChecksum = file_.fixed(4);
    if (!file_.sound()) return {};
    if (sizeChecksum != checksumOfSize(size)) return damaged("has a size that fails its checksum");
    const std::span<const std::byte> part = file_.raw(ByteSource(size).fixed(4));
    const std::uint64_t checksum = file_.fixed(8);
    if (!file_.sound()) return {};
    if (checksum != (checksum_ = checksumOfPart(part, checksum_))) return damaged("fails its checksum");

    ByteSource in(part);
    readContents(in);
    return !in.sound() || !in.rest().empty() ? damaged("makes no sense") : "";
  }

  void readContents(ByteSource& in) {
    const auto kind = static_cast<PartKind>(in.fixed(1));
    if (std::exchange(started_, true) == (kind == PartKind::Start)) return in.reject();
    switch (kind) {
      case PartKind::Start: return readStart(in);
      case PartKind::Play: return readPlay(in);
      case PartKind::End:
        recording.ended = true;
        recording.endHash = in.fixed(8);
        return;
    }
    in.reject();
  }

  void readStart(ByteSource& in) {
    RecordingStart& start = recording.start;
    for (std::string* text : {&start.title, &start.program, &start.engineVersion}) *text = in.text();
    start.checkVersion = in.number();
    start.seed = in.number();
    start.tickRate = std::bit_cast<double>(in.fixed(8));
    if (!(start.tickRate >= 1 && start.tickRate <= 10000)) in.reject();
    for (int* side : {&start.windowSize.x, &start.windowSize.y, &start.pictureSize.x, &start.pictureSize.y}) {
      const std::uint64_t value = in.number();
      if (value < 1 || value > static_cast<std::uint64_t>(kMaxImageSize)) in.reject();
      *side = static_cast<int>(value);
    }
    start.workingFolder = in.text();
    start.assetRoot = in.text();
    for (std::uint64_t left = in.number(); left > 0 && in.sound(); --left) {
      std::string name = in.text();
      start.options.emplace_back(std::move(name), in.text());
    }
    start.savedGame = in.text();
  }

  void readPlay(ByteSource& in) {
    const std::uint64_t first = recording.log.end().tick + 1, ticks = in.number();
    const std::span<const std::byte> entries = in.block();
    if (ticks != in.rest().size() / 8 || !recording.log.extend(entries, first - 1 + ticks)) return in.reject();
    for (std::uint64_t tick = first; tick < first + ticks; ++tick) recording.log.setCheck(tick, in.fixed(8));
  }

  std::size_t size_;
  ByteSource file_;
  std::uint64_t checksum_ = 0;
  bool started_ = false;
};

}  // namespace

Result<Recording> decodeRecording(std::span<const std::byte> bytes, const std::string& name) {
  RecordingDecoder decoder(bytes);
  if (std::string cause = decoder.decode(); !cause.empty()) return Error{name, std::move(cause)};
  return std::move(decoder.recording);
}

Result<Recording> readRecording(const std::filesystem::path& file) {
  const Result<std::vector<std::byte>> bytes = readFile(file);
  if (!bytes) return bytes.error();
  return decodeRecording(bytes.value(), toUtf8(file));
}

RecordingEncoder::RecordingEncoder(const RecordingStart& start) {
  ByteSink file(bytes), out(part_);
  file.raw(std::as_bytes(std::span(kRecordingMagic)));
  file.fixed(kRecordingVersion, 4);
  out.fixed(static_cast<std::uint8_t>(PartKind::Start), 1);
  writeStart(out, start);
  closePart();
}

void RecordingEncoder::addPlay(const PlayLog& log, const PlayLog::Position& to) {
  ByteSink out(part_);
  out.fixed(static_cast<std::uint8_t>(PartKind::Play), 1);
  out.number(to.tick - position_.tick);
  out.block(log.between(position_, to));
  for (std::uint64_t tick = position_.tick + 1; tick <= to.tick; ++tick) out.fixed(log.check(tick), 8);
  position_ = to;
  closePart();
}

void RecordingEncoder::addEnd(std::uint64_t hash) {
  ByteSink out(part_);
  out.fixed(static_cast<std::uint8_t>(PartKind::End), 1);
  out.fixed(hash, 8);
  closePart();
}

void RecordingEncoder::closePart() {
  ByteSink file(bytes);
  file.fixed(part_.size(), 4);
  file.fixed(checksumOfSize(std::span(bytes).last(4)), 4);
  file.raw(part_);
  file.fixed(checksum_ = checksumOfPart(part_, checksum_), 8);
  part_.clear();
}

}  // namespace tercet::detail
