// A matcher for vectors, matrices and rotations that are equal but for rounding.
#pragma once

#include <gmock/gmock.h>
#include <tercet/core/math.h>

#include <ostream>

namespace tercet::test {

template <class T>
struct Near {
  using is_gtest_matcher = void;

  T expected;
  float tolerance;

  // NOLINTBEGIN(readability-identifier-naming): GoogleTest looks for these names.
  bool MatchAndExplain(const T& actual, std::ostream* explanation) const {
    if (explanation) print(*explanation << "which is ", actual);
    return close(actual, expected);
  }
  void DescribeTo(std::ostream* out) const { print(*out << "is near ", expected); }
  void DescribeNegationTo(std::ostream* out) const { print(*out << "is not near ", expected); }
  // NOLINTEND(readability-identifier-naming)

  bool close(float a, float b) const { return std::abs(a - b) <= tolerance; }
  bool close(Quat a, Quat b) const { return close(glm::mat3_cast(a), glm::mat3_cast(b)); }
  template <class Row>
  bool close(const Row& a, const Row& b) const {
    for (int i = 0; i < Row::length(); ++i) {
      if (!close(a[i], b[i])) return false;
    }
    return true;
  }

  static void print(std::ostream& out, float value) { out << value; }
  template <class Row>
  static void print(std::ostream& out, const Row& row) {
    for (int i = 0; i < Row::length(); ++i) print(out << (i == 0 ? "(" : ", "), row[i]);
    out << ")";
  }
};

template <class T>
testing::Matcher<const T&> isNear(const T& expected, float tolerance = 1e-4f) {
  return Near<T>{expected, tolerance};
}
inline testing::Matcher<const Vec3&> isNear(float x, float y, float z) { return isNear(Vec3(x, y, z)); }

}  // namespace tercet::test
