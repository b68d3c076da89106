#include "scene/object_pools.h"

#include <tercet/core/result.h>

#include <algorithm>
#include <cstring>
#include <limits>
#include <new>

#include "core/page_pool.h"

namespace tercet::detail {
namespace {

std::size_t cellsPerBlock(const ClassInfo& info) { return std::max<std::size_t>(1, 32768 / info.size); }

void* newBlock(const ClassInfo& info) {
  const std::size_t bytes = cellsPerBlock(info) * info.size;
  return info.alignment <= kPageAlignment ? takePage(bytes) : ::operator new(bytes, std::align_val_t(info.alignment));
}

void deleteBlock(const ClassInfo& info, void* block) {
  if (info.alignment <= kPageAlignment) return givePageBack(block, cellsPerBlock(info) * info.size);
  ::operator delete(block, std::align_val_t(info.alignment));
}

}  // namespace

ObjectPools::~ObjectPools() {
  for (const Pool& pool : pools_) {
    for (std::byte* block : pool.blocks) deleteBlock(pool.info, block);
  }
}

std::uint16_t ObjectPools::poolFor(const ClassInfo& info) {
  const auto [found, added] = byType_.try_emplace(info.type, count());
  if (added) {
    if (count() == std::numeric_limits<std::uint16_t>::max())
      fail("a world can hold objects of at most 65,535 classes");
    pools_.push_back({info});
  }
  if (pools_[found->second].rank < 0) putInOrder(found->second);
  return found->second;
}

void ObjectPools::putInOrder(std::uint16_t pool) {
  const std::string_view type = pools_[pool].info.type->name();
  const std::ptrdiff_t rank = pools_[pool].rank = std::ranges::find(typeOrder_, type) - typeOrder_.begin();
  if (rank == std::ssize(typeOrder_)) typeOrder_.emplace_back(type);
  order_.insert(std::ranges::upper_bound(order_, rank, {}, [this](std::uint16_t other) { return pools_[other].rank; }),
                pool);
}

void ObjectPools::setTypeOrder(std::vector<std::string> types) {
  typeOrder_ = std::move(types);
  order_.clear();
  for (std::uint16_t pool = 0; pool < count(); ++pool) {
    pools_[pool].rank = -1;
    if (!pools_[pool].members.empty()) putInOrder(pool);
  }
}

void ObjectPools::sortMembers(FunctionRef<std::uint32_t(std::uint32_t)> rank) {
  for (Pool& pool : pools_) {
    std::ranges::stable_sort(pool.members, {}, rank);
    for (std::uint32_t place = 0; place < pool.members.size(); ++place) memberIndex_[pool.members[place]] = place;
  }
}

std::unordered_map<void*, std::uint16_t> ObjectPools::takeCells(FunctionRef<bool(void*)> wanted) {
  std::unordered_map<void*, std::uint16_t> taken;
  std::vector<void*> cells;
  for (std::uint16_t pool = 0; pool < count(); ++pool) {
    while (pools_[pool].firstFree) cells.push_back(allocate(pool));
    for (; !cells.empty(); cells.pop_back()) {
      if (wanted(cells.back())) {
        taken.emplace(cells.back(), pool);
      } else {
        free(pool, cells.back());
      }
    }
  }
  return taken;
}

void* ObjectPools::allocate(std::uint16_t pool) {
  Pool& from = pools_[pool];
  if (void* cell = from.firstFree) {
    std::memcpy(&from.firstFree, cell, sizeof(void*));
    prefetch(from.firstFree);
    return cell;
  }
  const std::size_t cells = cellsPerBlock(from.info);
  if (from.cellsLeft == 0) {
    from.blocks.push_back(static_cast<std::byte*>(newBlock(from.info)));
    from.cellsLeft = cells;
  }
  return from.blocks.back() + (cells - from.cellsLeft--) * from.info.size;
}

void ObjectPools::free(std::uint16_t pool, void* memory) {
  std::memcpy(memory, &pools_[pool].firstFree, sizeof(void*));
  pools_[pool].firstFree = memory;
}

std::size_t ObjectPools::heldBytes() const {
  std::size_t bytes = heldBy(pools_, memberIndex_);
  for (const Pool& pool : pools_)
    bytes += pool.blocks.size() * cellsPerBlock(pool.info) * pool.info.size + heldBy(pool.blocks, pool.members);
  return bytes;
}

void ObjectPools::addMember(std::uint16_t pool, std::uint32_t slot) {
  memberIndex_.reserve(std::size_t{slot} + 1);
  memberIndex_[slot] = static_cast<std::uint32_t>(pools_[pool].members.size());
  pools_[pool].members.push_back(slot);
}

void ObjectPools::removeMember(std::uint16_t pool, std::uint32_t slot) {
  LargeVector<std::uint32_t>& members = pools_[pool].members;
  members[memberIndex_[slot]] = members.back();
  memberIndex_[members.back()] = memberIndex_[slot];
  members.pop_back();
}

}  // namespace tercet::detail
