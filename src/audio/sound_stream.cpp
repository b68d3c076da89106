#include "audio/sound_stream.h"

#include "core/files.h"

namespace tercet::detail {
namespace {

// So a queue holds a second, which at the highest pitch lasts many updates.
constexpr int kStreamBuffersPerSecond = 4;

}  // namespace

Result<std::unique_ptr<SoundStream>> SoundStream::open(const SoundClip& clip, double seconds) {
  Result<std::unique_ptr<SoundDecoder>> decoder = SoundDecoder::open(clip.file);
  if (!decoder) return decoder.error();
  const std::int64_t frame = std::min(static_cast<std::int64_t>(seconds * decoder.value()->rate()), clip.frames - 1);
  if (frame > 0 && !decoder.value()->seek(frame)) return Error{toUtf8(clip.file), "is damaged"};
  return std::unique_ptr<SoundStream>(new SoundStream(std::move(decoder).value(), frame));
}

SoundStream::SoundStream(std::unique_ptr<SoundDecoder> decoder, std::int64_t frame)
    : decoder_(std::move(decoder)),
      frame_(frame),
      samples_(static_cast<std::size_t>(decoder_->rate() / kStreamBuffersPerSecond * decoder_->channels())) {
  alGenBuffers(static_cast<ALsizei>(buffers_.size()), buffers_.data());
  spare_.assign(buffers_.begin(), buffers_.end());
}

SoundStream::~SoundStream() { alDeleteBuffers(static_cast<ALsizei>(buffers_.size()), buffers_.data()); }

void SoundStream::feed(ALuint source, bool loop) {
  // In this order: a source that stops in between is restarted by the next call, with nothing played twice.
  ALint state = 0, played = 0;
  alGetSourcei(source, AL_SOURCE_STATE, &state);
  alGetSourcei(source, AL_BUFFERS_PROCESSED, &played);
  for (ALuint buffer = 0; played > 0; --played) {
    alSourceUnqueueBuffers(source, 1, &buffer);
    spare_.push_back(buffer);
  }

  for (; !spare_.empty(); spare_.pop_back()) {
    const std::size_t count = decode(loop);
    if (count == 0) break;
    alBufferData(spare_.back(), alFormatOf(decoder_->channels()), samples_.data(),
                 static_cast<ALsizei>(count * sizeof(std::int16_t)), decoder_->rate());
    alSourceQueueBuffers(source, 1, &spare_.back());
  }
  if (state != AL_PLAYING && spare_.size() < buffers_.size()) alSourcePlay(source);
}

// Gives the number of samples. A loop's end and its start share a buffer, so there is no gap.
std::size_t SoundStream::decode(bool loop) {
  std::size_t count = 0;
  for (;;) {
    const std::int64_t frames = decoder_->read(std::span(samples_).subspan(count));
    frame_ += frames;
    count += static_cast<std::size_t>(frames * decoder_->channels());
    if (count == samples_.size()) return count;
    damaged_ |= decoder_->frames() - frame_ > decoder_->rate() / 10;
    if (!loop || frame_ == 0 || !decoder_->seek(0)) return count;
    frame_ = 0;
  }
}

}  // namespace tercet::detail
