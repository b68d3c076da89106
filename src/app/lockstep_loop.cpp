#include "app/director.h"
#include "app/loops.h"

namespace tercet::detail {
namespace {

class LockstepLoop final : public Lockstep {
 public:
  explicit LockstepLoop(Runtime& runtime) : runtime_(runtime) {}

  RunResult run(const RunOptions& options, const std::function<void(World&)>& setUp,
                const std::function<void(Lockstep&)>& script) {
    thread_.start([&] {
      Director director(runtime_, options, thread_, setUp);
      director_ = &director;
      if (script) script(*this);
      for (bool more = !script && director.awaitTick(); more;) more = step();
      return director.finish();
    });
    while (serve()) {
    }
    RunResult result = thread_.finish();
    showLatestUi();
    return result;
  }

  World& world() override { return director_->world(); }

  bool step() override {
    director_->tick();
    await([this] { return runtime_.packetTaken(); });
    return director_->awaitTick();
  }

  FrameStats finishFrame() override { return ask(Request::Stats) ? stats_ : FrameStats{}; }
  Image capture() override { return ask(Request::Picture) ? std::move(picture_) : Image{}; }

 private:
  enum class Request { None, Stats, Picture };

  // The render thread's turn. False when the game has ended.
  bool serve() {
    runtime_.pumpEvents();
    const auto hasWork = [this] {
      return runtime_.packetWaiting() || runtime_.redrawWanted || request_ != Request::None;
    };
    thread_.signal.wait([&] { return hasWork() || thread_.finished(); }, [this] { runtime_.pumpEvents(); });
    const bool finished = thread_.finished();
    const Request request = request_;  // these come first, since a packet is sent before either
    const bool redraws = runtime_.redrawWanted.exchange(false);
    if (const Packet* packet = runtime_.takePacket(); packet || redraws) {
      thread_.signal.notify();
      runtime_.apply(packet);
      runtime_.drawLatestTick();
    } else if (request != Request::None) {
      stats_ = runtime_.stats();
      if (request == Request::Picture) {
        showLatestUi();
        picture_ = runtime_.capture();
      }
      request_ = Request::None;
      thread_.signal.notify();
    } else {
      return !finished;
    }
    return true;
  }

  // A tick is drawn while the debugger is still making its frame for that tick.
  void showLatestUi() {
    if (runtime_.ui.waiting()) runtime_.drawLatestTick();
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
  Director* director_ = nullptr;
  std::atomic<Request> request_ = Request::None;
  FrameStats stats_;
  Image picture_;
  GameThread thread_;  // last, so that it has ended before the rest goes
};

}  // namespace

RunResult runInLockstep(Runtime& runtime, const RunOptions& options, const std::function<void(World&)>& setUp,
                        const std::function<void(Lockstep&)>& script) {
  return LockstepLoop(runtime).run(options, setUp, script);
}

}  // namespace tercet::detail
