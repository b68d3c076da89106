#include "app/game_thread.h"

namespace tercet::detail {

GameThread::~GameThread() {
  abandoned_ = true;
  signal.notify();
  if (thread_.joinable()) thread_.join();
}

void GameThread::start(std::function<void(Simulation&)> play) {
  thread_ = std::thread([this, play = std::move(play)] {
    try {
      const std::unique_ptr<Simulation> simulation = runtime_.makeSimulation(options_.repeatable());
      play(*simulation);
      if (options_.wantsHash) hash_ = simulation->world().hash();
    } catch (...) {
      failure_ = std::current_exception();
    }
    finished_ = true;
    signal.notify();
  });
}

std::uint64_t GameThread::finish() {
  thread_.join();
  if (failure_) std::rethrow_exception(failure_);
  return hash_;
}

}  // namespace tercet::detail
