#include <tercet/core/random.h>

namespace tercet {

std::uint64_t Random::bits() {
  std::uint64_t z = state_ += 0x9e3779b97f4a7c15;
  z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
  z = (z ^ z >> 27) * 0x94d049bb133111eb;
  return z ^ z >> 31;
}

std::uint32_t Random::below(std::uint32_t count) { return count == 0 ? 0 : static_cast<std::uint32_t>(bits() % count); }

float Random::unit() { return static_cast<float>(bits() >> 40) * 0x1p-24f; }

Vec3 Random::between(Vec3 low, Vec3 high) {
  // Braces fix the order in which the three numbers are drawn.
  return Vec3{between(low.x, high.x), between(low.y, high.y), between(low.z, high.z)};
}

}  // namespace tercet
