#pragma once

#include <tercet/scene/ref.h>

#include <vector>

#include "core/column.h"

namespace tercet::detail {

// A world's entries, with their pages listed in the directory that Refs read.
class EntryPages : public Column<SlotEntry> {
 public:
  EntryPages() = default;
  EntryPages(const EntryPages&) = delete;
  EntryPages& operator=(const EntryPages&) = delete;
  ~EntryPages();

  void reserve(std::size_t slots) {
    while (capacity() < slots) addPage();
  }

  Handle handle(std::uint32_t slot, std::uint32_t generation) const {
    return {numbers_[slot / kPageSize] * kPageSize + slot % kPageSize, generation};
  }

 private:
  static_assert(kPageSize == EntryDirectory::kPageSize);

  void addPage();

  std::vector<std::uint32_t> numbers_;  // in the directory, by page
};

}  // namespace tercet::detail
