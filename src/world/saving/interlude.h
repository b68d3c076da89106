#pragma once

#include <functional>
#include <memory>
#include <span>
#include <unordered_set>

#include "frame/packet_merger.h"
#include "world/packet_writer.h"

namespace tercet::detail {

// What must wait until no game code is running: saves, and replacing the world's objects.
class Interlude {
 public:
  using Work = std::function<void()>;

  // While one lives, work waits.
  class Delay {
   public:
    explicit Delay(Interlude& interlude) : delays_(++interlude.delays_) {}
    Delay(const Delay&) = delete;
    Delay& operator=(const Delay&) = delete;
    ~Delay() { --delays_; }

   private:
    int& delays_;
  };

  // The world is new.
  Interlude(WorldState& state, PacketWriter& writer);

  // These run it at once, if nothing delays it. Saves come before a replacement, and of those only the last is made.
  void save(Work work);
  void replace(Work work);
  void run();

  // ---- For a replacement

  // Frees every object but the root and `kept`, with no onDestroy(). The world's camera must be among them.
  void removeAllBut(const std::unordered_set<Ref<Spatial>>& kept);

  // Gives it a new world's light, atmosphere and gravity, and ends a pause.
  void resetSurroundings();

  // Does for what has changed all that the end of a tick does, so that freed slots can be used again.
  void flush();

  // The packets of those flushes go with the next that is sent, so the renderer never sees half a world.
  void putHeldBefore(Packet& packet);

  // The warnings that it has given, which a game that saves often should not repeat.
  std::unordered_set<std::string> warned;

 private:
  struct Held {
    Packet packet;
    PacketMerger merger;
  };

  void runSaves();

  WorldState& state_;
  PacketWriter& writer_;
  Color usualBackground_;
  Vec3 usualGravity_;
  std::vector<Work> saves_;
  Work replacement_;
  std::unique_ptr<Held> held_;
  int delays_ = 0;
};

}  // namespace tercet::detail
