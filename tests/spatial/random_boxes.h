#pragma once

#include <tercet/core/bounds.h>
#include <tercet/core/random.h>

namespace tercet::detail {

// Six kinds of scene that structures find hard: even, bunched, all in one spot, flat, of every size, and far away.
inline Aabb randomBox(Random& random, int kind) {
  const Vec3 anywhere = random.between(Vec3(-100), Vec3(100)), small = random.between(Vec3(0), Vec3(2));
  switch (kind) {
    case 0: return Aabb::around(anywhere, small);
    case 1: return Aabb::around(anywhere * (random.chance(0.9f) ? 0.01f : 1), small * 0.1f);
    case 2: return Aabb::around(Vec3(0), Vec3(random.chance(0.5f) ? 1 : 0));
    case 3: return Aabb::around(glm::round(anywhere * Vec3(0.1f, 0, 0.1f)) * 8.0f, Vec3(4, 0, 4));
    case 4: return Aabb::around(anywhere, small * std::pow(1000.0f, random.unit()) * 0.1f);
    default: return Aabb::around(anywhere * std::pow(1e15f, random.unit()), small);
  }
}

}  // namespace tercet::detail
