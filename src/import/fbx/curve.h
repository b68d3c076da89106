// One animated number. Times are in the file's ticks.
#pragma once

#include "import/fbx/document.h"

namespace tercet::detail::fbx {

class Curve {
 public:
  Curve(const Object& source, Document& document);

  // The rest may be asked only of a curve with keys.
  bool empty() const { return keys_.empty(); }

  double at(double time) const;
  double start() const { return keys_.front().time; }
  double end() const { return keys_.back().time; }

  bool moves() const { return moves_; }
  bool jumps() const { return jumps_; }
  bool movesBefore() const { return before_.mode != Extrapolation::Constant; }
  bool movesAfter() const { return after_.mode != Extrapolation::Constant; }

  // The times within [from, to] of its keys and of their repeats: between two of them it is smooth.
  std::vector<double> keyTimes(double from, double to, Budget& budget) const;

 private:
  struct Tangent {
    double slope = 0;         // per tick
    double weight = 1.0 / 3;  // the share of the segment's time that its handle spans
  };
  struct Key {
    double time = 0, value = 0;
    std::uint32_t flags = 0;
    Tangent in{}, out{};
  };
  struct Extrapolation {
    enum Mode : char { Constant = 'C', Repeat = 'R', Mirror = 'M', KeepSlope = 'K', RepeatWithOffset = 'A' };
    Mode mode = Constant;
    double repeats = 0;  // then the value holds; may be infinite
  };

  static Extrapolation readExtrapolation(const Record& record, Document& document);
  void readAttributes(const Object& source, Document& document);
  void solveAutomatic(std::size_t index);
  void solveTcb(std::size_t index, glm::dvec3 tcb);
  void classify();

  double chordSlope(std::size_t segment) const;
  double endSlope(bool atStart) const;
  double within(double time) const;
  double beyond(double time) const;

  std::vector<Key> keys_;
  Extrapolation before_, after_;
  bool moves_ = false, jumps_ = false;
};

}  // namespace tercet::detail::fbx
