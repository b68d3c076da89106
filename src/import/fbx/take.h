// An animation stack: layers of curves, blended into the values of properties. Times are in the file's ticks.
#pragma once

#include <deque>

#include "import/fbx/curve.h"
#include "import/fbx/euler.h"

namespace tercet::detail::fbx {

struct Layer;

// What one layer says of one property: for each component a curve, or else a constant.
struct LayerInput {
  const Layer* layer = nullptr;
  std::array<const Curve*, 3> curves{};
  glm::dvec3 constants{0};

  glm::dvec3 at(double time) const;
  bool moves() const;
};

struct Layer {
  enum class Mode : std::uint8_t { Additive, Override, Passthrough };

  Mode mode = Mode::Override;
  bool composesRotations = true;  // false adds Euler angles one by one
  bool multipliesScales = true;
  bool composesAsXyz = false;  // as Maya does, whatever the order in which the node then reads the angles
  LayerInput percent{.constants = glm::dvec3(100)};
};

// A property of up to three numbers, as one take changes it.
struct Animated {
  enum class Kind : std::uint8_t { Plain, Rotation, Scale };

  glm::dvec3 saved{0};
  std::span<const LayerInput> inputs{};  // from the lowest layer
  Kind kind = Kind::Plain;
  RotationOrder order = kXyz;

  glm::dvec3 at(double time) const;
  bool moves() const;
  void addMovingCurves(std::vector<const Curve*>& curves) const;
};

// Each curve is read once, however many takes use it.
using CurveCache = std::map<const Object*, Curve>;

class Take {
 public:
  using Target = std::pair<const Object*, std::string_view>;

  // One that changes nothing: the scene as it was saved.
  Take() = default;
  Take(const Object& stack, Document& document, CurveCache& curves);
  Take(const Take&) = delete;
  Take& operator=(const Take&) = delete;

  const std::string& name() const { return name_; }
  double start() const { return start_; }
  double end() const { return end_; }
  bool hasKeys() const { return firstKey_ <= lastKey_; }

  bool touches(const Object& object) const;
  Animated property(const Object& object, std::string_view propertyName, double fallback = 0) const;
  const std::map<Target, std::vector<LayerInput>>& targets() const { return targets_; }

 private:
  void addLayer(const Object& source, bool isBase, Document& document, CurveCache& curves);
  LayerInput readInput(const Object& curveNode, const Link& target, Document& document, CurveCache& curves);
  void readSpan(const Object& stack, const Document& document);

  std::string name_;
  double start_ = 0, end_ = 0;
  double firstKey_ = 1e30, lastKey_ = -1e30;
  std::deque<Layer> layers_;
  std::map<Target, std::vector<LayerInput>> targets_;
};

}  // namespace tercet::detail::fbx
