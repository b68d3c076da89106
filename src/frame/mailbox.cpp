#include "frame/mailbox.h"

namespace tercet::detail {

Packet& PacketMailbox::begin() {
  filling_ = waiting() ? &overflow_ : &packets_[next_];
  filling_->clear();
  return *filling_;
}

void PacketMailbox::send() {
  if (filling_ == &overflow_) {
    if (Packet* older = ready_.exchange(nullptr)) {
      merger_.merge(*older, overflow_);
      ready_ = older;
      return;
    }
    std::swap(packets_[next_], overflow_);  // the renderer took it after all
  }
  ready_ = &packets_[next_];
  next_ ^= 1;
}

void ReturnMailbox::send(const InputEvent& event) {
  const std::lock_guard lock(mutex_);
  events_.push_back(event);
}

void ReturnMailbox::send(const FrameStats& stats) {
  const std::lock_guard lock(mutex_);
  stats_ = stats;
}

FrameStats ReturnMailbox::collect(std::vector<InputEvent>& events) {
  const std::lock_guard lock(mutex_);
  events.insert(events.end(), events_.begin(), events_.end());
  events_.clear();
  return stats_;
}

FrameStats ReturnMailbox::stats() {
  const std::lock_guard lock(mutex_);
  return stats_;
}

}  // namespace tercet::detail
