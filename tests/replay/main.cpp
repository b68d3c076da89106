#include <gtest/gtest.h>

#include "replay/arena.h"

// Tests that need the game in a process of its own run this program again, with --arena.
int main(int argc, char** argv) {
  if (argc > 1 && std::string_view(argv[1]) == "--arena") return tercet::test::Arena{}.run({argv + 2, argv + argc});
  testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}
