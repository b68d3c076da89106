#include "app/display_clock.h"

#include <gtest/gtest.h>

namespace tercet::detail {
namespace {

using std::chrono::milliseconds;

// The packet of a 10 Hz tick that took 30 ms to run.
Packet packetOf(int tick, Smoothing smoothing) {
  Packet packet;
  packet.tickSeconds = 0.1f;
  packet.due = Clock::time_point(milliseconds(100 * tick));
  packet.sent = packet.due + milliseconds(30);
  packet.stage.graphics.smoothing = smoothing;
  return packet;
}

TEST(DisplayClock, TheMomentShownDoesNotJumpWhenALatePacketArrives) {
  DisplayClock clock;
  const Packet next = packetOf(8, Smoothing::Extrapolate);
  clock.advance(packetOf(7, Smoothing::Extrapolate));
  EXPECT_NEAR(clock.ticksSince(next.sent), 1.3f, 1e-5f);
  clock.advance(next);
  EXPECT_NEAR(clock.ticksSince(next.sent), 0.3f, 1e-5f);
}

TEST(DisplayClock, InterpolationReachesOneTickJustAsTheNextArrives) {
  DisplayClock clock;
  const Packet next = packetOf(8, Smoothing::Interpolate);
  clock.advance(packetOf(7, Smoothing::Interpolate));
  EXPECT_NEAR(clock.ticksSince(next.sent), 1, 1e-5f);
  clock.advance(next);
  EXPECT_NEAR(clock.ticksSince(next.sent), 0, 1e-5f);
}

}  // namespace
}  // namespace tercet::detail
