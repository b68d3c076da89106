#include "threads/havoc/havoc.h"

#include <gtest/gtest.h>

#include <cstdlib>

namespace tercet::test {
namespace {

// TERCET_HAVOC_SEEDS asks for a longer run.
TEST(Havoc, EveryKindOfCallbackMayDoAnythingWhileTheRendererStalls) {
  const char* asked = std::getenv("TERCET_HAVOC_SEEDS");
  const std::uint64_t seeds = asked ? std::stoull(asked) : 3;
  Havoc::Tally tally;
  for (std::uint64_t seed = 1; seed <= seeds && !HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Havoc(seed, tally).play(250);
  }
  for (const auto& [what, count] : tally) RecordProperty(what, count);
  for (const Callback& callback : allCallbacks())
    EXPECT_TRUE(callback.kind == Callback::Kind::Reading || tally[callback.name] > 0)
        << callback << " was never called";
  EXPECT_GT(tally["crowds"], 0);
  EXPECT_GT(tally["deliveries"], 300);
  EXPECT_GT(tally["frames"], 80);
  EXPECT_GT(tally["instances"], 1000);
}

}  // namespace
}  // namespace tercet::test
