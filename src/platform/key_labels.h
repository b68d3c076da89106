#pragma once

#include <array>
#include <string_view>
#include <utility>

#include "core/text.h"
#include "frame/mailbox.h"

namespace tercet::detail {

// Tells the game where the keyboard's layout differs from a US one. For a US one it sends nothing.
class KeyLabels {
 public:
  // The layout has changed.
  void forget() { known_ = false; }

  // `printedOn` gives the character that a key types, or 0.
  void send(ReturnMailbox& events, char32_t (*printedOn)(Key key)) {
    if (std::exchange(known_, true)) return;
    for (std::size_t i = 0; i < kUsKeys.size(); ++i) {
      if (kUsKeys[i] == ' ') continue;
      const auto key = static_cast<Key>(static_cast<std::size_t>(Key::A) + i);
      char32_t printed = printedOn(key);
      if (printed < 128 && foldCase(static_cast<char>(printed)) == kUsKeys[i]) printed = 0;
      if (std::exchange(sent_[i], printed) != printed) events.send(InputEvent::label(key, printed));
    }
  }

 private:
  // From Key::A on. Digits are left out: they are known by their numbers even where those need Shift.
  static constexpr std::string_view kUsKeys = "abcdefghijklmnopqrstuvwxyz               -=[]\\ ;'`,./";
  static_assert(kUsKeys.size() == static_cast<std::size_t>(Key::Slash) - static_cast<std::size_t>(Key::A) + 1);

  std::array<char32_t, kUsKeys.size()> sent_{};
  bool known_ = false;
};

}  // namespace tercet::detail
