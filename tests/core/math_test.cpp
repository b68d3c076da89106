#include <tercet/core/bounds.h>
#include <tercet/core/color.h>
#include <tercet/core/lens.h>
#include <tercet/core/random.h>

#include <algorithm>

#include "core/jobs.h"
#include "support/near.h"

namespace tercet::test {
namespace {

Vec3 anyVector(Random& random) { return random.between(Vec3(-1), Vec3(1)); }

TEST(Rotations, AxisAngleTurnsAnticlockwiseAboutAnAxisOfAnyLength) {
  EXPECT_THAT(axisAngle({0, 7, 0}, kPi / 2) * kRight, isNear(kForward));
  EXPECT_EQ(axisAngle(Vec3(0), 1), kNoRotation);
}

TEST(Rotations, YawTurnsLeftAndPitchLooksUpAfterTheRoll) {
  EXPECT_THAT(yawPitchRoll(kPi / 2) * kForward, isNear(-kRight));
  EXPECT_THAT(yawPitchRoll(kPi / 2, kPi / 6) * kForward, isNear(-std::sqrt(0.75f), 0.5f, 0));
  EXPECT_THAT(yawPitchRoll(0, kPi / 2, kPi / 2) * kRight, isNear(0, 0, 1));
}

TEST(Rotations, LookingStraightUpOrDownKeepsXOnTheRight) {
  EXPECT_THAT(lookRotation(kUp), isNear(yawPitchRoll(0, kPi / 2)));
  EXPECT_THAT(lookRotation(-kUp), isNear(yawPitchRoll(0, -kPi / 2)));
  EXPECT_EQ(lookRotation(Vec3(0)), kNoRotation);
}

TEST(Rotations, LookingFacesTheDirectionHoweverNearItIsToUp) {
  Random random;
  for (const float gap : {0.0f, 1e-6f, 3e-6f, 1e-5f, 1e-3f, 1.0f}) {
    for (int i = 0; i < 100; ++i) {
      const Vec3 up = glm::normalize(anyVector(random)), direction = glm::normalize(up + anyVector(random) * gap);
      ASSERT_THAT(lookRotation(direction, up) * kForward, isNear(direction)) << gap;
    }
  }
}

TEST(Transforms, ScaleThenRotateThenMove) {
  const Transform transform{{10, 0, 0}, yawPitchRoll(kPi / 2), {2, 1, 1}};
  EXPECT_THAT(Vec3(transform.matrix() * Vec4(kRight, 1)), isNear(10, 0, -2));
}

TEST(Transforms, AMatrixIsTakenApartWhateverItsScale) {
  Random random;
  for (int i = 0; i < 27 * 4; ++i) {
    const Vec3 signs(glm::ivec3(i % 3, i / 3 % 3, i / 9 % 3) - 1);
    const Transform made{anyVector(random), axisAngle(anyVector(random), random.between(0, 6)), signs * Vec3(1, 2, 3)};
    ASSERT_THAT(Transform::fromMatrix(made.matrix()).matrix(), isNear(made.matrix())) << i;
    ASSERT_THAT(Transform::fromMatrix(made.matrix(), signs).scale, isNear(made.scale)) << i;
  }
}

TEST(Colors, SrgbBecomesLinearButAlphaDoesNot) {
  EXPECT_THAT(Color::srgb(0xff8005, 0.5f).rgba(), isNear(Vec4(1, 0.21586f, 0.00152f, 0.5f)));
}

TEST(Bounds, AnEmptyBoxStaysEmptyAndAddsNothing) {
  Aabb box;
  EXPECT_TRUE(box.transformed(Mat4(2)).empty());
  box.add(Vec3(1, 2, 3));
  box.add(Aabb{});
  EXPECT_FALSE(box.empty());
  EXPECT_EQ(box, (Aabb{{1, 2, 3}, {1, 2, 3}}));
  EXPECT_FALSE(box.overlaps({}));
}

TEST(Bounds, FacesBelongToTheBox) {
  const Aabb box{Vec3(0), Vec3(1)};
  EXPECT_TRUE(box.contains(box));
  EXPECT_TRUE(box.overlaps({Vec3(1), Vec3(2)}));
  EXPECT_FALSE(box.contains({Vec3(1), Vec3(2)}));
  EXPECT_FALSE(box.overlaps({{0, 0, 1.01f}, Vec3(2)}));
}

TEST(Bounds, ABoxFollowsATurnAndAMirror) {
  const Transform transform{{10, 0, 0}, yawPitchRoll(kPi / 2), {-2, 1, 1}};
  const Aabb moved = Aabb{Vec3(0), {1, 2, 3}}.transformed(transform.matrix());
  EXPECT_THAT(moved.min, isNear(10, 0, 0));
  EXPECT_THAT(moved.max, isNear(13, 2, 2));
}

TEST(Bounds, ARayMeetsOnlyAPlaneAheadOfIt) {
  const Plane floor{kUp, -1};
  EXPECT_EQ((Ray{{0, 5, 0}, -kUp}.distanceTo(floor)), 4);
  EXPECT_EQ((Ray{{0, 5, 0}, kUp}.distanceTo(floor)), std::nullopt);
  EXPECT_EQ((Ray{{0, 5, 0}, kRight}.distanceTo(floor)), std::nullopt);
}

TEST(Bounds, AFrustumEndsAtItsSixPlanes) {
  // At a depth of 10, both lenses see 40 by 20 metres.
  for (const Lens& lens : {Lens{false, kPi / 2, 1, 100}, Lens{true, 20, 1, 100}}) {
    const Frustum frustum = Frustum::fromMatrix(lens.matrix(2));
    for (const Vec3 inside : {Vec3(19, 9, -10), Vec3(-19, -9, -10), Vec3(0, 0, -1.1f), Vec3(0, 0, -99)}) {
      EXPECT_TRUE(frustum.contains({inside, inside}));
    }
    for (const Vec3 outside : {Vec3(21, 0, -10), Vec3(-21, 0, -10), Vec3(0, 11, -10), Vec3(0, -11, -10),
                               Vec3(0, 0, -0.9f), Vec3(0, 0, -101)}) {
      EXPECT_FALSE(frustum.touches({outside, outside}));
      EXPECT_TRUE(frustum.touches(Aabb::around(outside, Vec3(2))));
      EXPECT_FALSE(frustum.contains(Aabb::around(outside, Vec3(2))));
    }
  }
}

TEST(Lenses, DepthIsReversed) {
  for (const bool orthographic : {false, true}) {
    const Mat4 matrix = Lens{orthographic, 1, 2, 50}.matrix(1);
    const Vec4 nearest = matrix * Vec4(0, 0, -2, 1), farthest = matrix * Vec4(0, 0, -50, 1);
    EXPECT_NEAR(nearest.z / nearest.w, 1, 1e-6);
    EXPECT_NEAR(farthest.z / farthest.w, 0, 1e-6);
  }
}

TEST(RandomNumbers, AreThoseOfSplitMix64AndContinueFromTheState) {
  Random random(0);
  EXPECT_EQ(random.bits(), 0xe220a8397b1dcdafU);
  EXPECT_EQ(Random(random.state()).bits(), 0x6e789e6aa1b965f4U);
}

TEST(RandomNumbers, FillTheirRangesEvenly) {
  Random random;
  std::array<int, 4> whole{}, quarters{};
  for (int i = 0; i < 4000; ++i) {
    ++whole.at(random.below(4));
    ++quarters.at(static_cast<std::size_t>(random.unit() * 4));
  }
  const auto even = testing::Each(testing::AllOf(testing::Gt(900), testing::Lt(1100)));
  EXPECT_THAT(whole, even);
  EXPECT_THAT(quarters, even);
  EXPECT_EQ(random.below(0), 0U);
  EXPECT_FALSE(random.chance(0));
  EXPECT_TRUE(random.chance(1));
}

TEST(RandomNumbers, AVectorDrawsXThenYThenZ) {
  Random whole, parts;
  const Vec3 drawn = whole.between(Vec3(0), Vec3(1));
  for (int i = 0; i < 3; ++i) EXPECT_EQ(drawn[i], parts.unit());
}

TEST(Jobs, VisitEveryIndexOnce) {
  for (const int threads : {0, 1, 2, 64}) {
    detail::Jobs jobs(threads);
    for (const std::size_t count : {0, 1, 8191, 8192, 50001}) {
      std::vector<int> visits(count);
      jobs.forRanges(count, [&](std::size_t begin, std::size_t end) {
        while (begin < end) ++visits.at(begin++);
      });
      EXPECT_EQ(std::ranges::count(visits, 1), std::ssize(visits)) << threads << " threads";
    }
  }
}

}  // namespace
}  // namespace tercet::test
