#pragma once

#include <tercet/tercet.h>

#include <stdexcept>

namespace frenzy {

using namespace tercet;

// What collides is on one of these layers. The level files use the same numbers.
inline constexpr CollisionLayers kSolid = 1, kCrates = 2, kBlueTeam = 4, kRedTeam = 8, kBarrels = 16;
inline constexpr CollisionLayers kTanks = kBlueTeam | kRedTeam;

inline constexpr float kGravity = 9.81f;

// Marks a property that only saved games need.
inline const MemberOptions kState{.state = true};

inline Vec3 level(Vec3 vector) { return {vector.x, 0, vector.z}; }

// The angle about kUp that turns kForward to `direction`.
inline float bearingOf(Vec3 direction) { return std::atan2(-direction.x, -direction.z); }
inline Vec3 directionOf(float bearing) { return {-std::sin(bearing), 0, -std::cos(bearing)}; }

// The shorter way round from one bearing to another. Positive is to the left.
inline float turnBetween(float from, float to) { return std::remainder(to - from, 2 * kPi); }

// The game cannot go on without its files, so this turns an error into the exception that ends it.
template <class T>
T need(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message());
  if constexpr (!std::is_void_v<T>) return std::move(result).value();
}

}  // namespace frenzy
