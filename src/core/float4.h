// Four floats in one register, for the loops that run once for each changed or visible object. It uses what every
// 64-bit processor has, so it can be inlined anywhere; SIMDe maps it to SSE2 or NEON.
#pragma once

#include <simde/x86/sse2.h>
#include <tercet/core/bounds.h>

#include <cstdint>
#include <cstring>

namespace tercet::detail {

class Float4 {
 public:
  Float4() = default;
  explicit Float4(float all) : lanes_(simde_mm_set1_ps(all)) {}
  Float4(float x, float y, float z, float w) : lanes_(simde_mm_setr_ps(x, y, z, w)) {}
  Float4(Vec3 xyz, float w) : Float4(xyz.x, xyz.y, xyz.z, w) {}
  // A Quat is passed in two registers. Joining those is much quicker than reading it back whole from the stack.
  explicit Float4(Quat q) : lanes_(simde_mm_movelh_ps(pair(&q.x), pair(&q.z))) {}

  // Sixteen bytes, with any alignment.
  static Float4 load(const void* from) { return simde_mm_loadu_ps(static_cast<const float*>(from)); }
  void store(void* to) const { simde_mm_storeu_ps(static_cast<float*>(to), lanes_); }

  template <int X, int Y, int Z, int W>
  Float4 swizzle() const {
    return simde_mm_castsi128_ps(simde_mm_shuffle_epi32(simde_mm_castps_si128(lanes_), SIMDE_MM_SHUFFLE(W, Z, Y, X)));
  }
  template <int Lane>
  Float4 splat() const {
    return swizzle<Lane, Lane, Lane, Lane>();
  }
  template <int Lane>
  float get() const {
    return simde_mm_cvtss_f32(splat<Lane>().lanes_);
  }
  Vec3 vec3() const { return {get<0>(), get<1>(), get<2>()}; }

  // Each lane's whole part, as four 32-bit integers.
  void storeTruncated(void* to) const {
    simde_mm_storeu_si128(static_cast<simde__m128i*>(to), simde_mm_cvttps_epi32(lanes_));
  }
  Float4 clamped(Float4 low, Float4 high) const {
    return simde_mm_min_ps(simde_mm_max_ps(lanes_, low.lanes_), high.lanes_);
  }

  // With the other lanes zero.
  Float4 xyz() const { return keep(-1, -1, -1, 0); }
  Float4 x() const { return keep(-1, 0, 0, 0); }
  Float4 yzw() const { return keep(0, -1, -1, -1); }
  Float4 w() const { return keep(0, 0, 0, -1); }

  // Records keep an integer after a Vec3. This puts one into a w that is zero.
  Float4 tagged(std::uint32_t tag) const {
    const simde__m128i last = simde_mm_slli_si128(simde_mm_cvtsi32_si128(static_cast<std::int32_t>(tag)), 12);
    return simde_mm_or_ps(lanes_, simde_mm_castsi128_ps(last));
  }

  Float4 abs() const { return simde_mm_andnot_ps(simde_mm_set1_ps(-0.0f), lanes_); }

  // In every lane.
  Float4 sum() const {
    const Float4 pairs = *this + swizzle<1, 0, 3, 2>();
    return pairs + pairs.swizzle<2, 3, 0, 1>();
  }

  Float4 largest() const {
    const simde__m128 pairs = simde_mm_max_ps(lanes_, swizzle<1, 0, 3, 2>().lanes_);
    return simde_mm_max_ps(pairs, Float4(pairs).swizzle<2, 3, 0, 1>().lanes_);
  }

  friend Float4 operator+(Float4 a, Float4 b) { return simde_mm_add_ps(a.lanes_, b.lanes_); }
  friend Float4 operator-(Float4 a, Float4 b) { return simde_mm_sub_ps(a.lanes_, b.lanes_); }
  friend Float4 operator*(Float4 a, Float4 b) { return simde_mm_mul_ps(a.lanes_, b.lanes_); }
  friend Float4 operator/(Float4 a, Float4 b) { return simde_mm_div_ps(a.lanes_, b.lanes_); }

  // One bit for each lane in which it holds, x lowest. A NaN is different from everything and at most nothing.
  friend int lanesDiffering(Float4 a, Float4 b) { return simde_mm_movemask_ps(simde_mm_cmpneq_ps(a.lanes_, b.lanes_)); }
  friend int lanesAtMost(Float4 a, Float4 b) { return simde_mm_movemask_ps(simde_mm_cmple_ps(a.lanes_, b.lanes_)); }

  // The same as a mask in a register, to be combined before signs() makes it bits.
  friend Float4 atMost(Float4 a, Float4 b) { return simde_mm_cmple_ps(a.lanes_, b.lanes_); }
  friend Float4 operator&(Float4 a, Float4 b) { return simde_mm_and_ps(a.lanes_, b.lanes_); }
  friend Float4 operator|(Float4 a, Float4 b) { return simde_mm_or_ps(a.lanes_, b.lanes_); }
  Float4 wordsEqualTo(std::uint32_t word) const {  // taking each lane for an integer
    return simde_mm_castsi128_ps(
        simde_mm_cmpeq_epi32(simde_mm_castps_si128(lanes_), simde_mm_set1_epi32(static_cast<std::int32_t>(word))));
  }
  int signs() const { return simde_mm_movemask_ps(lanes_); }

  // Lane j of row i changes places with lane i of row j.
  friend void transpose(Float4& a, Float4& b, Float4& c, Float4& d) {
    SIMDE_MM_TRANSPOSE4_PS(a.lanes_, b.lanes_, c.lanes_, d.lanes_);
  }

 private:
  Float4(simde__m128 lanes) : lanes_(lanes) {}

  static simde__m128 pair(const float* first) {
    double bits = 0;
    std::memcpy(&bits, first, sizeof bits);
    return simde_mm_castpd_ps(simde_mm_set_sd(bits));
  }

  Float4 keep(std::int32_t x, std::int32_t y, std::int32_t z, std::int32_t w) const {
    return simde_mm_and_ps(lanes_, simde_mm_castsi128_ps(simde_mm_setr_epi32(x, y, z, w)));
  }

  simde__m128 lanes_;
};

static_assert(offsetof(Quat, x) == 0 && offsetof(Quat, w) == 12, "a Quat is loaded as x, y, z, w");

inline Float4 quatProduct(Float4 a, Float4 b) {
  return a.splat<3>() * b + a.splat<0>() * b.swizzle<3, 2, 1, 0>() * Float4(1, -1, 1, -1) +
         a.splat<1>() * b.swizzle<2, 3, 0, 1>() * Float4(1, 1, -1, -1) +
         a.splat<2>() * b.swizzle<1, 0, 3, 2>() * Float4(-1, 1, 1, -1);
}

// Aabb::contains() in two comparisons: the first four of a box's six floats, and the last four.
inline bool containsQuickly(const Aabb& outer, const Aabb& inner) {
  const int below = lanesAtMost(Float4::load(&outer.min), Float4::load(&inner.min)) | 8;
  const int above = lanesAtMost(Float4::load(&inner.min.z), Float4::load(&outer.min.z)) | 1;
  return (below & above) == 15;
}

inline void prefetch(const void* address) {
#ifdef __GNUC__
  __builtin_prefetch(address);  // SIMDe's hint for the nearest cache asks GCC for the farthest
  asm volatile("");  // or GCC takes a function that only prefetches for one that does nothing, and drops its calls
#else
  simde_mm_prefetch(static_cast<const char*>(address), SIMDE_MM_HINT_T0);
#endif
}

// For a walk through an array. What lies so far on need not be part of it.
inline void prefetchBeyond(const void* address, std::size_t bytes) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): a pointer may not be moved past its array
  prefetch(reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(address) + bytes));
}

}  // namespace tercet::detail
