#include "replay/recorder.h"

#include <fmt/core.h>

#include <cerrno>
#include <random>

#include "core/files.h"
#include "core/held_files.h"

namespace tercet::detail {
namespace {

// What a crash can lose. Each flush costs the file about 19 bytes.
constexpr std::chrono::duration<double> kBetweenFlushes{0.25};

bool comesAfter(const PlayLog::Position& a, const PlayLog::Position& b) {
  return a.tick > b.tick || a.offset > b.offset;
}

std::string whyNotWritten() { return "cannot be written: " + std::generic_category().message(errno); }

}  // namespace

Result<void> Recorder::canWrite(const std::filesystem::path& file) {
  std::error_code error;
  const std::filesystem::file_status status = std::filesystem::status(file, error);
  if (std::filesystem::is_directory(status)) return Error{toUtf8(file), "is a folder, not a file"};
  if (std::filesystem::is_fifo(status)) return Error{toUtf8(file), "is a pipe, and a recording needs a file"};
  if (std::filesystem::is_other(status)) return {};
  std::filesystem::path trial = file;
  trial += fmt::format(".{:08x}.part", std::random_device()());
  if (!std::ofstream(trial, std::ios::binary)) return Error{toUtf8(file), whyNotWritten()};
  std::filesystem::remove(trial, error);
  return {};
}

bool Recorder::due(const PlayLog::Position& position) const {
  if (!encoder_) return position.tick > 0;
  if (!comesAfter(position, encoder_->position())) return false;
  const auto ticks = static_cast<double>(position.tick - encoder_->position().tick);
  return ticks >= start_.tickRate * kBetweenFlushes.count() ||
         std::chrono::steady_clock::now() - flushed_ >= kBetweenFlushes;
}

void Recorder::flush(const PlayLog& log, const PlayLog::Position& position) {
  if (failed_) return;
  if (!encoder_) return rewrite(log, position);
  if (!comesAfter(position, encoder_->position())) return;
  encoder_->addPlay(log, position);
  append();
}

void Recorder::followCut(const PlayLog& log) {
  if (!failed_ && encoder_ && comesAfter(encoder_->position(), log.end())) rewrite(log, log.end());
}

void Recorder::finish(const PlayLog& log, const PlayLog::Position& position, std::uint64_t hash) {
  flush(log, position);
  if (failed_ || !encoder_) return;
  encoder_->addEnd(encoder_->position() == position ? hash : 0);
  append();
}

void Recorder::rewrite(const PlayLog& log, const PlayLog::Position& position) {
  const HeldFiles::Exemption exemption;
  stream_.close();
  RecordingEncoder& encoder = encoder_.emplace(start_);
  encoder.addPlay(log, position);
  if (const Result<void> written = replaceFile(file_, encoder.bytes); !written) return giveUp(written.error().cause);
  encoder.bytes.clear();
  stream_.open(file_, std::ios::binary | std::ios::app);
  append();
}

void Recorder::append() {
  if (!encoder_) return;
  std::vector<std::byte>& bytes = encoder_->bytes;
  stream_.write(reinterpret_cast<const char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
  if (!stream_.flush()) giveUp(whyNotWritten());
  bytes.clear();
  flushed_ = std::chrono::steady_clock::now();
}

void Recorder::giveUp(const std::string& cause) {
  failed_ = true;
  stream_.close();
  warn(Error{toUtf8(file_), cause + "; the game goes on, but is no longer recorded"}.message());
}

}  // namespace tercet::detail
