// The part of setPosition() and its kin that is compiled into the caller. Nothing here is for games to use.
#pragma once

#include <tercet/core/math.h>

#include <array>
#include <atomic>
#include <cstdint>
#include <cstring>

namespace tercet {
class Spatial;
}

namespace tercet::detail {

// A world's latest moves, which it makes in batches. Adding one reads nothing of the object and takes few instructions,
// so the processor can overlap the waits for memory of many turns of the caller's loop.
class HeldMoves {
 public:
  enum Part : std::uint32_t { kPosition = 1, kRotation = 2, kBoth = 3 };

  HeldMoves(const HeldMoves&) = delete;
  HeldMoves& operator=(const HeldMoves&) = delete;

  // `slot` is where the object keeps its slot.
  template <Part Parts>
  static void hold(const Spatial& object, const std::uint32_t* slot, const Vec3& position, const Quat& rotation) {
    if (HeldMoves* const only = only_.load(std::memory_order_relaxed)) [[likely]] {
      return only->add<Parts>(object, slot, position, rotation);
    }
    holdInItsWorld(object, slot, Parts, position, rotation);
  }

 private:
  friend class MoveMaker;

  static constexpr std::uint32_t kBatch = 32;

  struct Move {
    Vec3 position;
    std::uint32_t parts;
    Quat rotation;
    const Spatial* object;
  };

  HeldMoves();
  ~HeldMoves();

  template <Part Parts>
  void add(const Spatial& object, [[maybe_unused]] const std::uint32_t* slot, const Vec3& position,
           const Quat& rotation) {
    Move* const next = next_.load(std::memory_order_relaxed);
    // Only the other part joins a move. A second of the same kind might undo the first, which must still count as a
    // change.
    const bool joins =
        Parts != kBoth && next != moves_.data() && next[-1].object == &object && next[-1].parts == (kBoth ^ Parts);
    Move& move = joins ? next[-1] : *next;
    if constexpr (Parts != kRotation) move.position = position;
    if constexpr (Parts != kPosition) std::memcpy(&move.rotation, &rotation, sizeof rotation);  // in one piece
    move.parts = joins ? kBoth : Parts;
    if (joins) return;
    move.object = &object;
#ifdef __GNUC__
    if (readsObjects_) __builtin_prefetch(slot);
#endif
    if (next == limit_) [[unlikely]] {
      return overflow();
    }
    next_.store(next + 1, std::memory_order_relaxed);
  }

  static void holdInItsWorld(const Spatial& object, const std::uint32_t* slot, Part parts, Vec3 position,
                             Quat rotation);
  static void countWorlds();

  // The latest move is in its place, and not yet counted.
  void overflow();

  // Null unless there is exactly one world in the program, which every object must then belong to.
  static inline std::atomic<HeldMoves*> only_ = nullptr;

  std::array<Move, kBatch + 1> moves_{};
  std::atomic<Move*> next_ = moves_.data();
  Move* limit_ = &moves_.back();  // or the front, when each is to be made at once
  bool readsObjects_ = false;     // the last batch had to, so the next probably will
  HeldMoves* nextWorld_ = nullptr;
};

}  // namespace tercet::detail
