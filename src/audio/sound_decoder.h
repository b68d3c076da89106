#pragma once

#include <sndfile.h>

#include <fstream>

#include "frame/sound/sound_system.h"

namespace tercet::detail {

// An open WAV or Ogg file.
class SoundDecoder {
 public:
  static Result<std::unique_ptr<SoundDecoder>> open(const std::filesystem::path& file);
  SoundDecoder(const SoundDecoder&) = delete;
  SoundDecoder& operator=(const SoundDecoder&) = delete;
  ~SoundDecoder();

  int rate() const { return info_.samplerate; }
  int channels() const { return info_.channels; }
  std::int64_t frames() const { return info_.frames; }
  bool cutShort() const { return cutShort_; }

  bool seek(std::int64_t frame);

  // Gives the number of frames, which falls short of filling `samples` only at the end or at damage.
  std::int64_t read(std::span<std::int16_t> samples);

 private:
  SoundDecoder() = default;
  static SF_VIRTUAL_IO callbacks();
  std::string start();
  std::string bytesAt(std::int64_t offset, std::int64_t count);

  std::ifstream stream_;
  std::int64_t size_ = 0;
  SNDFILE* file_ = nullptr;
  SF_INFO info_{};
  bool cutShort_ = false;
};

// A short file is decoded whole. Of a long one, only the length is read.
Result<std::shared_ptr<const SoundClip>> readSoundClip(const std::filesystem::path& file);

}  // namespace tercet::detail
