#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "frame/sound/sound_system.h"

namespace tercet::detail {

// The system's sound device, on a thread of its own. So a tick never waits for the device or a decoder, and music goes
// on through a long tick. While there is no device and something to play, it looks for one every two seconds.
class Speakers {
 public:
  // `speed` is that of the game's time. At 0 nothing is heard.
  explicit Speakers(const std::atomic<float>& speed) : speed_(speed), thread_([this] { run(); }) {}
  Speakers(const Speakers&) = delete;
  Speakers& operator=(const Speakers&) = delete;
  ~Speakers();

  void play(std::span<const Voice> voices);

 private:
  using Time = std::chrono::steady_clock;

  void run();
  bool await(std::vector<Voice>& voices, bool busy);

  const std::atomic<float>& speed_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Voice> waiting_, missed_;
  Time::time_point waitingSince_;
  bool isWaiting_ = false, closing_ = false;
  std::thread thread_;  // last, so that it starts when the rest is there
};

// For voices that the device never saw: one that began in `missed` still begins from there in `latest`.
void keepBeginnings(std::span<const Voice> missed, std::vector<Voice>& latest);

}  // namespace tercet::detail
