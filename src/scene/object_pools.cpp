#include "scene/object_pools.h"

#include <tercet/core/result.h>

#include <cstring>
#include <limits>
#include <new>

namespace tercet::detail {
namespace {

std::size_t cellsPerBlock(const ClassInfo& info) { return std::max<std::size_t>(1, 32768 / info.size); }

}  // namespace

ObjectPools::~ObjectPools() {
  for (const Pool& pool : pools_) {
    for (std::byte* block : pool.blocks) ::operator delete(block, std::align_val_t(pool.info.alignment));
  }
}

std::uint16_t ObjectPools::poolFor(const ClassInfo& info) {
  const auto [found, added] = byType_.try_emplace(info.type, count());
  if (added) {
    if (count() == std::numeric_limits<std::uint16_t>::max())
      fail("a world can hold objects of at most 65,535 classes");
    pools_.push_back({info});
  }
  return found->second;
}

void* ObjectPools::allocate(std::uint16_t pool) {
  Pool& from = pools_[pool];
  if (void* cell = from.firstFree) {
    std::memcpy(&from.firstFree, cell, sizeof(void*));
    return cell;
  }
  const std::size_t cells = cellsPerBlock(from.info);
  if (from.cellsLeft == 0) {
    from.blocks.push_back(
        static_cast<std::byte*>(::operator new(cells* from.info.size, std::align_val_t(from.info.alignment))));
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
  std::vector<std::uint32_t>& members = pools_[pool].members;
  members[memberIndex_[slot]] = members.back();
  memberIndex_[members.back()] = memberIndex_[slot];
  members.pop_back();
}

}  // namespace tercet::detail
