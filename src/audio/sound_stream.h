#pragma once

#include <AL/al.h>

#include <array>

#include "audio/sound_decoder.h"

namespace tercet::detail {

// Keeps a source's queue filled from a long file. Its context must be current whenever it is used.
class SoundStream {
 public:
  static Result<std::unique_ptr<SoundStream>> open(const SoundClip& clip, double seconds);
  SoundStream(const SoundStream&) = delete;
  SoundStream& operator=(const SoundStream&) = delete;

  // The source must have let go of its queue.
  ~SoundStream();

  // It also starts the source, at first and whenever that has run dry.
  void feed(ALuint source, bool loop);

  // Whether the file has ended well before it should.
  bool damaged() const { return damaged_; }

 private:
  SoundStream(std::unique_ptr<SoundDecoder> decoder, std::int64_t frame);
  std::size_t decode(bool loop);

  std::unique_ptr<SoundDecoder> decoder_;
  std::int64_t frame_;
  std::array<ALuint, 4> buffers_{};
  std::vector<ALuint> spare_;
  std::vector<std::int16_t> samples_;
  bool damaged_ = false;
};

inline ALenum alFormatOf(int channels) { return channels == 1 ? AL_FORMAT_MONO16 : AL_FORMAT_STEREO16; }

}  // namespace tercet::detail
