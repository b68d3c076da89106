#include "import/fbx/space.h"

#include <cmath>

namespace tercet::detail::fbx {
namespace {

// Blender by default says "centimetres", writes metres, and makes up for it with a scale of 100 on every root.
bool rootsCarryTheUnit(const Document& document, double unit) {
  if (document.author() != Author::Blender) return false;
  double votes = 0;
  for (const Object* root : document.root().all("Model")) {
    const double scale = glm::length(root->properties.vector("Lcl Scaling", 1)) / std::sqrt(3.0);
    if (scale > 0) votes += std::abs(std::log(scale)) - std::abs(std::log(scale * unit));
  }
  return votes > 0;
}

}  // namespace

Space::Space(const Document& document) {
  const Properties& settings = document.settings();
  constexpr const char* kAxes[][2] = {
      {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
  for (int ours = 0; ours < 3; ++ours) {
    const std::int64_t theirs = settings.integer(kAxes[ours][0], ours);
    if (theirs < 0 || theirs > 2) refuse("has {} as its {}, which is not 0, 1 or 2", theirs, kAxes[ours][0]);
    axes_[static_cast<int>(theirs)][ours] = settings.integer(kAxes[ours][1], 1) < 0 ? -1 : 1;
  }
  if (glm::determinant(axes_) == 0) refuse("names one axis twice among UpAxis, FrontAxis and CoordAxis");

  const double centimetres = settings.number("UnitScaleFactor", 1);
  if (centimetres < 1e-9 || centimetres > 1e12) refuse("has a UnitScaleFactor of {}, which is no length", centimetres);
  unit_ = centimetres / 100;
  innerUnit_ = rootsCarryTheUnit(document, unit_) ? 1 : unit_;
}

glm::dmat4 Space::convert(const glm::dmat4& matrix) const {
  glm::dmat4 converted(axes_ * glm::dmat3(matrix) * glm::transpose(axes_));
  converted[3] = glm::dvec4(axes_ * glm::dvec3(matrix[3]) * innerUnit_, 1);
  return converted;
}

Pose Space::convert(const Pose& pose, bool isRoot) const {
  const double outerUnit = isRoot ? unit_ : innerUnit_;
  const glm::dquat& turn = pose.rotation;
  const glm::dmat3 order(glm::abs(axes_[0]), glm::abs(axes_[1]), glm::abs(axes_[2]));
  return {axes_ * pose.position * outerUnit,
          glm::dquat(turn.w, axes_ * glm::dvec3(turn.x, turn.y, turn.z) * glm::determinant(axes_)),
          order * pose.scale * (outerUnit / innerUnit_)};
}

float narrow(double number) {
  constexpr double kLargest = 1e18;  // its square is still a float
  if (!(std::abs(number) <= kLargest)) refuse("has a position, scale or other number that is too large to use");
  return static_cast<float>(number);
}

Vec3 narrow(glm::dvec3 vector) { return {narrow(vector.x), narrow(vector.y), narrow(vector.z)}; }

Mat4 narrow(const glm::dmat4& matrix) {
  Mat4 narrowed(1);
  for (int i = 0; i < 4; ++i) narrowed[i] = Vec4(narrow(glm::dvec3(matrix[i])), i == 3 ? 1 : 0);
  return narrowed;
}

Transform narrow(const Pose& pose) {
  const glm::dquat& turn = pose.rotation;
  return {narrow(pose.position), Quat(narrow(turn.w), narrow(glm::dvec3(turn.x, turn.y, turn.z))), narrow(pose.scale)};
}

}  // namespace tercet::detail::fbx
