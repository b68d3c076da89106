#include "debugger/shell/input_router.h"
#include "input/controls.h"

namespace tercet::test {
namespace {

TEST(PadsAndTheDebugger, TheGameKeepsThemWhileItIsOpen) {
  detail::InputRouter router;
  std::vector events{Event::press(Key::F1), Event::plug(1), Event::press(Key::PadA, 1), Event::press(Key::W),
                     Event::unplug(1)};
  router.route(events);
  EXPECT_EQ(events.size(), 3u);
  EXPECT_TRUE(std::ranges::all_of(events, &Event::fromPad));
}

}  // namespace
}  // namespace tercet::test
