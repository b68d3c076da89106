#pragma once

#include <array>
#include <cstdint>

#include "core/float4.h"
#include "core/slab.h"

namespace tercet::detail {

// Eight bytes that a ClusterTree's user may leave with any member. They lie in the order of their cluster, so a query
// hands a whole cluster's back without looking its members up. Only a cluster that has had one takes memory.
class ClusterNotes {
 public:
  using Note = std::uint64_t;
  static constexpr std::uint32_t kMostMembers = 64;

  // A cluster's share.
  struct Sheet {
    std::uint32_t row = kNone;
    std::uint64_t written = 0;  // one bit for each member
  };

  const Note* of(const Sheet& sheet) const { return rows_[sheet.row].notes.data(); }

  void prefetch(const Sheet& sheet, std::uint32_t members) const {
    for (std::uint32_t index = 0; index < members; index += 64 / sizeof(Note)) detail::prefetch(of(sheet) + index);
  }

  void write(Sheet& sheet, std::uint32_t index, Note note) {
    if (sheet.row == kNone) sheet.row = rows_.add();
    rows_[sheet.row].notes[index] = note;
    sheet.written |= bit(index);
  }

  static void erase(Sheet& sheet, std::uint32_t index) { sheet.written &= ~bit(index); }

  // A member takes the place of one that has gone.
  void move(Sheet& sheet, std::uint32_t from, std::uint32_t to) {
    erase(sheet, to);
    if (sheet.written & bit(from)) write(sheet, to, of(sheet)[from]);
    erase(sheet, from);
  }

  void eraseAll(Sheet& sheet) {
    if (sheet.row != kNone) rows_.remove(sheet.row);
    sheet = {};
  }

  bool empty() const { return rows_.liveCount() == 0; }
  std::size_t heldBytes() const { return heldBy(rows_); }

 private:
  struct alignas(64) Row {
    std::array<Note, kMostMembers> notes{};
  };

  static std::uint64_t bit(std::uint32_t index) { return std::uint64_t{1} << index; }

  Slab<Row> rows_;
};

}  // namespace tercet::detail
