#include "app/loops.h"

namespace tercet::detail {
namespace {

class LockstepLoop final : public Lockstep {
 public:
  LockstepLoop(Runtime& runtime, const RunOptions& options) : runtime_(runtime), thread_(runtime, options) {}

  std::uint64_t run(const std::function<void(Lockstep&)>& script) {
    thread_.start([this, &script](Simulation& simulation) {
      simulation_ = &simulation;
      script(*this);
    });
    while (serve()) {
    }
    return thread_.finish();
  }

  World& world() override { return simulation_->world(); }

  bool step() override {
    simulation_->tick();
    thread_.signal.notify();
    await([this] { return !runtime_.packets.waiting(); });
    return thread_.goesOn(world());
  }

  FrameStats finishFrame() override { return ask(Request::Stats) ? stats_ : FrameStats{}; }
  Image capture() override { return ask(Request::Picture) ? std::move(picture_) : Image{}; }

 private:
  enum class Request { None, Stats, Picture };

  // The render thread's turn. False when the game has ended.
  bool serve() {
    runtime_.pumpEvents();
    thread_.signal.wait(
        [this] { return runtime_.packets.waiting() || request_ != Request::None || thread_.finished(); },
        [this] { runtime_.pumpEvents(); });
    if (const Packet* packet = runtime_.packets.take()) {
      thread_.signal.notify();
      runtime_.apply(packet);
      runtime_.drawLatestTick();
    } else if (request_ != Request::None) {
      stats_ = runtime_.stats();
      if (request_ == Request::Picture) picture_ = runtime_.capture();
      request_ = Request::None;
      thread_.signal.notify();
    } else {
      return false;
    }
    return true;
  }

  bool ask(Request request) {
    request_ = request;
    thread_.signal.notify();
    await([this] { return request_ == Request::None; });
    return !thread_.abandoned();
  }

  template <class Ready>
  void await(const Ready& ready) {
    thread_.signal.wait([&] { return ready() || thread_.abandoned(); }, [] {});
  }

  Runtime& runtime_;
  Simulation* simulation_ = nullptr;
  std::atomic<Request> request_ = Request::None;
  FrameStats stats_;
  Image picture_;
  GameThread thread_;  // last, so that it has ended before the rest goes
};

}  // namespace

std::uint64_t runInLockstep(Runtime& runtime, const RunOptions& options, const std::function<void(Lockstep&)>& script) {
  return LockstepLoop(runtime, options).run(script);
}

}  // namespace tercet::detail
