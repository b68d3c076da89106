#include "frame/ui/ui_mailbox.h"

namespace tercet::detail {

void UiMailbox::send() { filling_ = between_.exchange(filling_ | kFresh) & ~kFresh; }

const UiFrame& UiMailbox::latest() {
  if (waiting()) showing_ = between_.exchange(showing_) & ~kFresh;
  return frames_[showing_];
}

}  // namespace tercet::detail
