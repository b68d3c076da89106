#include <gtest/gtest.h>
#include <tercet/core/random.h>

#include <algorithm>
#include <numeric>

#include "core/column.h"
#include "core/radix_sort.h"
#include "core/slot_sorter.h"

namespace tercet::detail {
namespace {

TEST(Column, StartsAtZeroInPagesThatAnotherHasUsed) {
  for (int turn = 0; turn < 2; ++turn) {
    Column<std::uint32_t> column;
    column.reserve(5000);
    for (std::uint32_t i = 0; i < 5000; ++i) ASSERT_EQ(std::exchange(column[i], i + 1), 0u);
    for (std::uint32_t i = 0; i < 5000; ++i) ASSERT_EQ(column[i], i + 1);
  }
}

TEST(LargeVector, KeepsItsElementsAsItGrowsIntoLargePages) {
  LargeVector<std::uint64_t> numbers;
  for (std::uint64_t i = 0; i < 600000; ++i) numbers.push_back(i);
  EXPECT_EQ(std::accumulate(numbers.begin(), numbers.end(), std::uint64_t{0}), 599999ull * 300000);
}

TEST(SlotSorter, SortsALongScatteredListAndLeavesAShortOne) {
  Random random(1);
  SlotSorter sorter;
  for (const float share : {0.9f, 0.3f}) {
    std::vector<std::uint32_t> inOrder;
    for (std::uint32_t slot = 0; slot < 30000; ++slot) {
      if (random.chance(share)) inOrder.push_back(slot);
    }
    std::vector<std::uint32_t> scattered = inOrder;
    for (std::size_t i = scattered.size(); i > 1; --i) std::swap(scattered[i - 1], scattered[random.below(i)]);
    EXPECT_TRUE(std::ranges::equal(sorter.sorted(scattered, 30000), inOrder));
    EXPECT_EQ(sorter.sorted(std::span(scattered).first(100), 30000).data(), scattered.data());
  }
}

TEST(RadixSort, AgreesWithAStableSortWhicheverBitsDiffer) {
  struct Element {
    std::uint64_t key;
    std::size_t place;
    bool operator==(const Element&) const = default;
  };
  Random random(2);
  for (const std::uint64_t bits : {0x0ull, 0x3ffull, 0xc000000000400001ull, ~0x0ull}) {
    for (const std::size_t count : {0u, 1u, 2u, 1000u}) {
      std::vector<Element> elements(count), spare;
      for (std::size_t i = 0; i < count; ++i) elements[i] = {random.below(1 << 30) * 0x9e3779b97f4a7c15 & bits, i};
      std::vector<Element> expected = elements;
      std::ranges::stable_sort(expected, {}, &Element::key);
      radixSort(elements, spare);
      EXPECT_TRUE(elements == expected);
    }
  }
}

}  // namespace
}  // namespace tercet::detail
