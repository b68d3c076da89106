#include "import/fbx/node_pose.h"

#include <cmath>

namespace tercet::detail::fbx {
namespace {

enum PoseProperty : std::size_t {
  kTranslation,
  kRotation,
  kScaling,
  kPreRotation,
  kPostRotation,
  kRotationOffset,
  kRotationPivot,
  kScalingOffset,
  kScalingPivot,
};

constexpr std::array<std::string_view, 9> kPosePropertyNames{"Lcl Translation", "Lcl Rotation",  "Lcl Scaling",
                                                             "PreRotation",     "PostRotation",  "RotationOffset",
                                                             "RotationPivot",   "ScalingOffset", "ScalingPivot"};

// Turns pairs of columns until all are at right angles (Jacobi's method), and returns the turn that did it.
glm::dquat squareUp(glm::dmat3& axes) {
  glm::dquat total = kUnturned;
  for (int step = 0; step < 36; ++step) {
    const int i = step % 3, j = (step + 1) % 3;
    const double ii = glm::dot(axes[i], axes[i]), jj = glm::dot(axes[j], axes[j]), ij = glm::dot(axes[i], axes[j]);
    if (ij * ij <= 1e-14 * ii * jj) continue;
    glm::dvec3 third(0);
    third[(step + 2) % 3] = 1;
    const glm::dquat turn =
        glm::angleAxis((ii == jj ? glm::half_pi<double>() : std::atan(2 * ij / (ii - jj))) / 2, third);
    axes *= glm::mat3_cast(turn);
    total *= turn;
  }
  return total;
}

}  // namespace

glm::dmat4 Pose::matrix() const {
  const glm::dmat3 axes = glm::mat3_cast(rotation);
  return {glm::dvec4(axes[0] * scale.x, 0), glm::dvec4(axes[1] * scale.y, 0), glm::dvec4(axes[2] * scale.z, 0),
          glm::dvec4(position, 1)};
}

std::vector<Pose> posesFor(const glm::dmat4& matrix) {
  glm::dmat3 axes(matrix);
  const glm::dquat turn = squareUp(axes);
  glm::dvec3 scale(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
  if (glm::determinant(axes) < 0) scale.x = -scale.x;
  for (int i = 0; i < 3; ++i) axes[i] /= scale[i];
  std::vector<Pose> poses{{glm::dvec3(matrix[3]), glm::normalize(glm::quat_cast(axes)), scale}};
  if (turn != kUnturned) poses.push_back({.rotation = glm::conjugate(turn)});
  return poses;
}

Pose geometricPose(const Object& model) {
  const Properties& properties = model.properties;
  return {properties.vector("GeometricTranslation"), fromEuler(properties.vector("GeometricRotation")),
          properties.vector("GeometricScaling", 1)};
}

bool isPoseProperty(std::string_view name) {
  return std::ranges::find(kPosePropertyNames, name) != kPosePropertyNames.end();
}

NodePose::NodePose(const Object& model, const Take& take)
    : translationRange_(readRange(model.properties, "Translation")),
      rotationRange_(readRange(model.properties, "Rotation")),
      scaleRange_(readRange(model.properties, "Scaling")) {
  for (std::size_t i = 0; i < properties_.size(); ++i) {
    properties_[i] = take.property(model, kPosePropertyNames[i], i == kScaling ? 1 : 0);
  }
  properties_[kRotation].kind = Animated::Kind::Rotation;
  properties_[kScaling].kind = Animated::Kind::Scale;
  if (model.properties.flag("RotationActive", true) && !model.properties.flag("RotationSpaceForLimitOnly")) {
    properties_[kRotation].order = rotationOrder(model.properties.integer("RotationOrder"));
  } else {
    properties_[kPreRotation] = properties_[kPostRotation] = {};
  }
}

NodePose::Range NodePose::readRange(const Properties& properties, std::string_view prefix) {
  const auto named = [&](std::string_view suffix) { return std::string(prefix).append(suffix); };
  Range range;
  if (!properties.flag(named("Active"))) return range;
  constexpr const char* kLow[] = {"MinX", "MinY", "MinZ"};
  constexpr const char* kHigh[] = {"MaxX", "MaxY", "MaxZ"};
  for (int i = 0; i < 3; ++i) {
    if (properties.flag(named(kLow[i]))) range.low[i] = properties.vector(named("Min"))[i];
    if (properties.flag(named(kHigh[i]))) range.high[i] = properties.vector(named("Max"))[i];
  }
  return range;
}

const Animated& NodePose::scale() const { return properties_[kScaling]; }

// T * Roff * Rp * Rpre * R * Rpost^-1 * Rp^-1 * Soff * Sp * S * Sp^-1
Pose NodePose::at(double time) const {
  const auto value = [&](PoseProperty property) { return properties_[property].at(time); };
  Pose pose;
  pose.scale = scaleAt(time);
  pose.rotation = fromEuler(value(kPreRotation)) *
                  fromEuler(rotationRange_.limit(value(kRotation)), properties_[kRotation].order) *
                  glm::conjugate(fromEuler(value(kPostRotation)));
  const glm::dvec3 pivot = value(kRotationPivot);
  const glm::dvec3 scaledOrigin = value(kScalingOffset) + value(kScalingPivot) * (1.0 - pose.scale);
  pose.position = translationRange_.limit(value(kTranslation)) + value(kRotationOffset) + pivot +
                  pose.rotation * (scaledOrigin - pivot);
  return pose;
}

}  // namespace tercet::detail::fbx
