#include "audio/sound_decoder.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <mutex>

#include "core/files.h"
#include "core/text.h"

namespace tercet::detail {
namespace {

constexpr int kLowestSampleRate = 1000, kHighestSampleRate = 192000;
constexpr std::int64_t kLongestDecodedSeconds = 10, kLongestSoundHours = 4;

// A header, a table of 255 lengths, and that many segments.
constexpr std::int64_t kOggHeaderBytes = 27, kLargestOggPage = kOggHeaderBytes + 255 + 255 * 255;

std::int64_t byteOf(std::string_view bytes, std::size_t at) { return static_cast<unsigned char>(bytes[at]); }

// libsndfile plays what is left of a file without a word, so these two look for themselves.
bool riffIsCutShort(std::string_view head, std::int64_t size) {
  const std::int64_t declared = byteOf(head, 4) | byteOf(head, 5) << 8 | byteOf(head, 6) << 16 | byteOf(head, 7) << 24;
  // A program that writes to a pipe cannot know the size, and gives a huge one.
  return declared > size && declared <= static_cast<std::int64_t>(kMaxFileBytes);
}

bool oggIsCutShort(std::string_view tail) {
  constexpr std::int64_t kLastPage = 4;
  for (std::size_t at = tail.find("OggS"); at != std::string_view::npos; at = tail.find("OggS", at + 1)) {
    const std::string_view page = tail.substr(at);
    if (std::ssize(page) < kOggHeaderBytes || (byteOf(page, 5) & kLastPage) == 0) continue;
    const std::int64_t segments = byteOf(page, kOggHeaderBytes - 1);
    std::int64_t bytes = kOggHeaderBytes + segments;
    for (const char length : page.substr(kOggHeaderBytes, static_cast<std::size_t>(segments)))
      bytes += static_cast<unsigned char>(length);
    if (bytes <= std::ssize(page)) return false;
  }
  return true;
}

}  // namespace

Result<std::unique_ptr<SoundDecoder>> SoundDecoder::open(const std::filesystem::path& file) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(file, error))
    return Error{toUtf8(file), std::filesystem::exists(file, error) ? "is not a regular file" : "no such file"};
  std::unique_ptr<SoundDecoder> decoder(new SoundDecoder);
  decoder->size_ = static_cast<std::int64_t>(std::filesystem::file_size(file, error));
  decoder->stream_.open(file, std::ios::binary);
  if (error || !decoder->stream_) return Error{toUtf8(file), "cannot be read"};
  if (std::string fault = decoder->start(); !fault.empty()) return Error{toUtf8(file), std::move(fault)};
  return decoder;
}

SoundDecoder::~SoundDecoder() {
  if (file_) sf_close(file_);
}

// libsndfile reads through a stream of ours, since it takes no UTF-8 names on Windows.
SF_VIRTUAL_IO SoundDecoder::callbacks() {
  SF_VIRTUAL_IO io{};
  io.get_filelen = [](void* self) -> sf_count_t { return static_cast<SoundDecoder*>(self)->size_; };
  io.tell = [](void* self) -> sf_count_t { return static_cast<SoundDecoder*>(self)->stream_.tellg(); };
  io.seek = [](sf_count_t offset, int whence, void* self) -> sf_count_t {
    std::ifstream& stream = static_cast<SoundDecoder*>(self)->stream_;
    stream.seekg(offset, whence == SEEK_SET ? std::ios::beg : whence == SEEK_CUR ? std::ios::cur : std::ios::end);
    const sf_count_t reached = stream.tellg();
    stream.clear();
    return reached;
  };
  io.read = [](void* bytes, sf_count_t count, void* self) -> sf_count_t {
    std::ifstream& stream = static_cast<SoundDecoder*>(self)->stream_;
    stream.read(static_cast<char*>(bytes), count);
    stream.clear();
    return stream.gcount();
  };
  return io;
}

// Gives what is wrong, if anything.
std::string SoundDecoder::start() {
  if (size_ > static_cast<std::int64_t>(kMaxFileBytes))
    return fmt::format("has {} bytes; the limit is {} MiB", size_, kMaxFileBytes >> 20);
  const std::string head = bytesAt(0, 12);
  const bool isWav = head.starts_with("RIFF") && head.ends_with("WAVE") && head.size() == 12;
  if (!isWav && !head.starts_with("OggS")) return size_ == 0 ? "is empty" : "is neither a WAV nor an Ogg file";
  cutShort_ = isWav
                  ? riffIsCutShort(head, size_)
                  : oggIsCutShort(bytesAt(std::max<std::int64_t>(size_ - 2 * kLargestOggPage, 0), 2 * kLargestOggPage));
  stream_.seekg(0);

  SF_VIRTUAL_IO io = callbacks();
  {
    static std::mutex opening;  // libsndfile keeps the cause of a failure in a global
    const std::lock_guard lock(opening);
    file_ = sf_open_virtual(&io, SFM_READ, &info_, this);
    if (!file_)
      return cutShort_ ? "is cut short" : fmt::format("cannot be decoded ({})", trimmed(sf_strerror(nullptr)));
  }

  if (channels() > 2) return fmt::format("has {} channels; a sound is mono or stereo", channels());
  if (rate() < kLowestSampleRate || rate() > kHighestSampleRate)
    return fmt::format("has {} samples a second; the limits are {} and {}", rate(), kLowestSampleRate,
                       kHighestSampleRate);
  if (frames() <= 0 || frames() == SF_COUNT_MAX) return cutShort_ ? "is cut short" : "holds no sound";
  if (frames() > kLongestSoundHours * 3600 * rate())
    return fmt::format("is longer than the limit of {} hours", kLongestSoundHours);
  return {};
}

std::string SoundDecoder::bytesAt(std::int64_t offset, std::int64_t count) {
  std::string bytes(static_cast<std::size_t>(std::min(count, size_ - offset)), '\0');
  stream_.seekg(offset).read(bytes.data(), std::ssize(bytes));
  stream_.clear();
  return bytes;
}

bool SoundDecoder::seek(std::int64_t frame) { return sf_seek(file_, frame, SEEK_SET) == frame; }

// By way of floats: asked for integers, libsndfile lets a sample that overshoots wrap round.
std::int64_t SoundDecoder::read(std::span<std::int16_t> samples) {
  std::array<float, 4096> block;
  std::size_t done = 0;
  while (done < samples.size()) {
    const auto wanted = static_cast<sf_count_t>(std::min(block.size(), samples.size() - done));
    const sf_count_t count = sf_read_float(file_, block.data(), wanted);
    if (count <= 0) break;
    for (const float value : std::span(block).first(static_cast<std::size_t>(count)))
      samples[done++] = static_cast<std::int16_t>(std::isnan(value) ? 0 : std::clamp(value * 32768, -32768.f, 32767.f));
  }
  return static_cast<std::int64_t>(done) / channels();
}

Result<std::shared_ptr<const SoundClip>> readSoundClip(const std::filesystem::path& file) {
  const Result<std::unique_ptr<SoundDecoder>> opened = SoundDecoder::open(file);
  if (!opened) return opened.error();
  SoundDecoder& decoder = *opened.value();
  SoundClip clip{file, decoder.rate(), decoder.channels(), decoder.frames()};
  if (clip.frames <= kLongestDecodedSeconds * clip.rate) {
    clip.samples.resize(static_cast<std::size_t>(clip.frames * clip.channels));
    if (decoder.read(clip.samples) < clip.frames) clip.flaw = "is damaged, so part of it is not heard";
  }
  if (decoder.cutShort()) clip.flaw = "is cut short, and plays as far as it goes";
  return std::make_shared<const SoundClip>(std::move(clip));
}

}  // namespace tercet::detail
