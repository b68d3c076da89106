#include <gtest/gtest.h>

#include "saving/skirmish.h"

// Tests that need the game in a process of its own run this program again, with --skirmish.
int main(int argc, char** argv) {
  if (argc > 1 && std::string_view(argv[1]) == "--skirmish") return tercet::test::runSkirmish({argv + 2, argv + argc});
  testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}
