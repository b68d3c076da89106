#include "app/game_thread.h"

namespace tercet::detail {

GameThread::~GameThread() {
  abandoned_ = true;
  signal.notify();
  if (thread_.joinable()) thread_.join();
}

void GameThread::start(std::function<RunResult()> play) {
  thread_ = std::thread([this, play = std::move(play)] {
    try {
      result_ = play();
    } catch (...) {
      failure_ = std::current_exception();
    }
    finished_ = true;
    signal.notify();
  });
}

RunResult GameThread::finish() {
  thread_.join();
  if (failure_) std::rethrow_exception(failure_);
  return result_;
}

}  // namespace tercet::detail
