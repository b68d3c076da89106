#pragma once

#include <tercet/scene/spawning.h>

#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/column.h"
#include "core/float4.h"
#include "core/function_ref.h"
#include "core/large_vector.h"

namespace tercet::detail {

// Memory for objects, one pool for each class, and which slots hold each class.
class ObjectPools {
 public:
  ObjectPools() = default;
  ObjectPools(const ObjectPools&) = delete;
  ObjectPools& operator=(const ObjectPools&) = delete;
  ~ObjectPools();

  std::uint16_t poolFor(const ClassInfo& info);
  std::uint16_t count() const { return static_cast<std::uint16_t>(pools_.size()); }
  const ClassInfo& info(std::uint16_t pool) const { return pools_[pool].info; }

  void* allocate(std::uint16_t pool);
  void free(std::uint16_t pool, void* memory);

  // Members are whole objects: not under construction, and not being freed.
  void addMember(std::uint16_t pool, std::uint32_t slot);
  void removeMember(std::uint16_t pool, std::uint32_t slot);
  void prefetchPlace(std::uint32_t slot) const {
    if (slot < memberIndex_.capacity()) prefetch(&memberIndex_[slot]);
  }
  std::span<const std::uint32_t> members(std::uint16_t pool) const { return pools_[pool].members; }

  // The pools in the order that their classes were first spawned in.
  std::span<const std::uint16_t> inOrder() const { return order_; }

  // ---- For saved games

  // That order, by the names of the types. It may name those that have no pool yet.
  const std::vector<std::string>& typeOrder() const { return typeOrder_; }
  void setTypeOrder(std::vector<std::string> types);

  std::uint32_t placeOf(std::uint32_t slot) const { return memberIndex_[slot]; }  // among the members
  void sortMembers(FunctionRef<std::uint32_t(std::uint32_t slot)> rank);

  // Takes those of the cells that are free, and gives their pools. Each is then as if allocated.
  std::unordered_map<void*, std::uint16_t> takeCells(FunctionRef<bool(void* cell)> wanted);

  std::size_t heldBytes() const;

 private:
  struct Pool {
    ClassInfo info{};
    std::vector<std::byte*> blocks{};
    std::size_t cellsLeft = 0;  // never yet used, at the end of the last block
    void* firstFree = nullptr;  // a free cell begins with the address of the next
    LargeVector<std::uint32_t> members{};
    std::ptrdiff_t rank = -1;  // in typeOrder_
  };

  void putInOrder(std::uint16_t pool);

  std::vector<Pool> pools_;
  std::vector<std::uint16_t> order_;
  std::vector<std::string> typeOrder_;
  std::unordered_map<const std::type_info*, std::uint16_t> byType_;
  Column<std::uint32_t> memberIndex_;
};

}  // namespace tercet::detail
