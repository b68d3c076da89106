#include "render/animation/drawn_rig.h"

#include <cstring>

namespace tercet::detail {
namespace {

Affine affineOf(const Mat4& matrix) {
  const Mat4 rows = glm::transpose(matrix);
  return {{Float4::load(&rows[0]), Float4::load(&rows[1]), Float4::load(&rows[2])}};
}

// `joint` is followed by its stretch, and then by its dual quaternion.
void writeDual(Affine* joint) {
  Mat4 rows(1);
  for (int i = 0; i < 3; ++i) joint->rows[i].store(&rows[i]);
  const DualJoint dual = DualJoint::from(glm::transpose(rows));
  joint[1] = affineOf(Mat4(dual.stretch));
  joint[2] = {{Float4(dual.real), Float4(dual.dual), Float4(0)}};
}

}  // namespace

DrawnRig::DrawnRig(std::shared_ptr<const Rig> rig)
    : rig_(std::move(rig)), bounds_(*rig_), saved_(rig_->poseSize, Affine::identity()) {
  links_.reserve(rig_->links.size());
  for (const Rig::Link& link : rig_->links)
    links_.push_back({affineOf(link.before), link.parent, link.before == Mat4(1)});
  joints_.reserve(rig_->joints.size());
  for (const Rig::Joint& joint : rig_->joints) {
    const Rig::Anchor& anchor = rig_->anchors[joint.node];
    joints_.push_back({affineOf(anchor.offset * joint.inverseBind), anchor.link, joint.place});
    if (joint.dual) dualPlaces_.push_back(joint.place);
  }
  ScratchVector<Affine> links;
  write(rig_->saved, links, saved_.data());
}

void DrawnRig::write(const LocalPose& pose, ScratchVector<Affine>& links, Affine* drawn) const {
  links.resize(links_.size());
  Affine* const matrices = links.data();
  Affine* next = matrices;
  const Float4* values = pose.values.data();
  for (const Link& link : links_) {
    const Affine local = link.matrix(values);
    *next++ = link.parent < 0 ? local : matrices[link.parent] * local;
    values += 3;
  }
  for (const Joint& joint : joints_)
    drawn[joint.place] = joint.link < 0 ? joint.offset : matrices[joint.link] * joint.offset;
  for (const std::uint32_t place : dualPlaces_) writeDual(drawn + place);
  if (!pose.weights.empty())
    std::memcpy(static_cast<void*>(drawn + 1), pose.weights.data(), pose.weights.size() * sizeof(float));
}

Affine DrawnRig::nodeMatrix(const LocalPose& pose, std::size_t node) const {
  Affine matrix = affineOf(rig_->anchors[node].offset);
  for (int at = rig_->anchors[node].link; at >= 0;) {
    const auto link = static_cast<std::size_t>(at);
    matrix = links_[link].matrix(&pose.values[3 * link]) * matrix;
    at = links_[link].parent;
  }
  return matrix;
}

}  // namespace tercet::detail
