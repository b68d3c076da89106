// The three ways across the threads: packets out, and input and statistics back.
#pragma once

#include <tercet/frame/input_event.h>
#include <tercet/frame/stats.h>

#include <array>
#include <atomic>
#include <mutex>

#include "frame/packet_merger.h"
#include "frame/reports/report_mailbox.h"

namespace tercet::detail {

// Hands packets from the simulation to the renderer. Neither side ever waits here.
class PacketMailbox {
 public:
  // Simulation: fill the empty packet that begin() gives, then send() it.
  Packet& begin();
  void send();

  // Whether a packet has been sent and not yet taken.
  bool waiting() const { return ready_.load() != nullptr; }

  // Simulation. The renderer never resizes a packet.
  std::size_t heldBytes() const { return heldBy(packets_[0], packets_[1], overflow_, merger_); }

  // Renderer: all that has changed since the last take(), or null. It is valid until the next call.
  const Packet* take() { return ready_.exchange(nullptr); }

 private:
  // The renderer may be reading the one sent last; having taken it, it has finished with the other.
  std::array<Packet, 2> packets_;
  std::size_t next_ = 0;
  Packet overflow_;  // filled when the last packet is still waiting
  Packet* filling_ = nullptr;
  PacketMerger merger_;
  std::atomic<Packet*> ready_ = nullptr;
};

// The lock is held only to copy a few values.
class ReturnMailbox {
 public:
  ReportMailbox reports;

  void send(const InputEvent& event);
  void send(const FrameStats& stats);

  // Moves the waiting events to the end of `events`, and returns the latest statistics.
  FrameStats collect(std::vector<InputEvent>& events);
  FrameStats stats();

 private:
  std::mutex mutex_;
  std::vector<InputEvent> events_;
  FrameStats stats_;
};

}  // namespace tercet::detail
