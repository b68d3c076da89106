#include "debugger/graphs/chrome_trace.h"
#include "debugger/scene/tree_rows.h"
#include "strength/full_disk.h"
#include "support/world_fixture.h"
#include "world/world_state.h"

namespace tercet::test {
namespace {

using DebuggerLimits = WorldFixture;

TEST_F(DebuggerLimits, TheTreeShowsTheEndOfAChainOfAHundredThousand) {
  Ref<Node> end = world.root();
  for (int i = 0; i < 100000; ++i) end = object("", end);
  detail::TreeRows tree;
  tree.enter(detail::WorldState::of(world).graph);
  EXPECT_EQ(tree.layOut(20).size(), 2U);

  tree.reveal(*end);
  for (int frame = 0; frame < 20; ++frame) tree.layOut(20);
  EXPECT_EQ(tree.layOut(20).back().object, end);
  EXPECT_EQ(tree.layOut(20).back().depth, 99999);
  EXPECT_EQ(tree.rowCount(), 100001U);
}

TEST_F(DebuggerLimits, ATraceOnAFullDiskIsAnErrorAndLeavesNoFile) {
  const ScratchFolder folder;
  const Result<std::filesystem::path> saved =
      onAFullDisk([&] { return detail::saveChromeTrace({}, std::string(kRoomOnAFullDisk, 'x'), folder.path()); });
  ASSERT_FALSE(saved);
  EXPECT_THAT(saved.error().message(), testing::HasSubstr("trace-1.json: cannot be written"));
  EXPECT_THAT(filesIn(folder), testing::IsEmpty());
}

}  // namespace
}  // namespace tercet::test
