#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/column.h"

namespace tercet::detail {

struct HudRecord;

// The elements that have changed, each once. Records are used again with their memory, so a steady tick allocates none.
class HudChanges {
 public:
  HudChanges();
  HudChanges(HudChanges&&) noexcept;
  HudChanges& operator=(HudChanges&&) noexcept;
  ~HudChanges();

  // An empty record, in place of any that the slot has.
  HudRecord& write(std::uint32_t slot);
  std::span<const HudRecord> records() const;

  std::size_t bytes() const;
  void merge(HudChanges& latest);
  void clear();

 private:
  std::vector<HudRecord> records_;
  std::uint32_t count_ = 0;
  SparseColumn<std::uint32_t> index_;  // by slot; an entry counts only if its record agrees
};

}  // namespace tercet::detail
