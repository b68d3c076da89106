#include <tercet/scene/held_moves.h>

#include <mutex>

#include "scene/scene_graph.h"

namespace tercet::detail {
namespace {

// A list through every world's, on all threads.
std::mutex worldsMutex;
HeldMoves* firstWorld = nullptr;

}  // namespace

HeldMoves::HeldMoves() {
  const std::lock_guard lock(worldsMutex);
  nextWorld_ = std::exchange(firstWorld, this);
  countWorlds();
}

HeldMoves::~HeldMoves() {
  const std::lock_guard lock(worldsMutex);
  HeldMoves** link = &firstWorld;
  while (*link != this) link = &(*link)->nextWorld_;
  *link = nextWorld_;
  countWorlds();
}

void HeldMoves::countWorlds() { only_ = firstWorld && !firstWorld->nextWorld_ ? firstWorld : nullptr; }

void HeldMoves::holdInItsWorld(const Spatial& object, const std::uint32_t* slot, Part parts, Vec3 position,
                               Quat rotation) {
  HeldMoves& moves = SceneGraph::of(object).transforms.moves();
  switch (parts) {
    case kPosition: return moves.add<kPosition>(object, slot, position, rotation);
    case kRotation: return moves.add<kRotation>(object, slot, position, rotation);
    case kBoth: return moves.add<kBoth>(object, slot, position, rotation);
  }
}

}  // namespace tercet::detail
