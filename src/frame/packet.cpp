#include "frame/packet.h"

namespace tercet::detail {
namespace {

constexpr std::size_t kAlwaysKeptBytes = 1 << 20;
constexpr int kClearsBeforeShrinking = 300;

template <class Records>
std::size_t usedBytes(const Records& records) {
  return records.size() * sizeof(records[0]);
}

template <class Records>
bool oversized(const Records& records) {
  return records.capacity() * sizeof(records[0]) > kAlwaysKeptBytes + 8 * usedBytes(records);
}

template <class... Records>
void recycle(int& idleClears, Records&... records) {
  idleClears = (oversized(records) || ...) ? idleClears + 1 : 0;
  if (idleClears > kClearsBeforeShrinking) ((oversized(records) ? records.shrink_to_fit() : void()), ...);
  (records.clear(), ...);
}

}  // namespace

std::size_t Packet::objectBytes() const {
  return usedBytes(states) + usedBytes(scales) + usedBytes(velocities) + usedBytes(poses) + animation.bytes() +
         lights.bytes() + effects.bytes();
}

std::size_t Packet::bytes() const {
  return objectBytes() + usedBytes(looks) + usedBytes(lines) + usedBytes(labels) + usedBytes(labelText) + hud.bytes() +
         particles.bytes();
}

std::size_t Packet::heldBytes() const {
  return heldBy(looks, states, scales, velocities, poses, lines, labels, labelText);
}

void Packet::clear() {
  span = 1;
  betweenTicks = false;
  animation.clear();
  lights.clear();
  effects.clear();
  hud.clear();
  particles.clear();
  recycle(idleClears_, looks, states, scales, velocities, poses, lines, labels, labelText);
}

}  // namespace tercet::detail
