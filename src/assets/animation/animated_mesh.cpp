#include <tercet/assets/animated_mesh.h>

#include "assets/animation/rig.h"

namespace tercet {

AnimatedMesh::AnimatedMesh(const BaseMesh& savedPose)
    : BaseMesh(&savedPose), rig_(std::make_unique<const detail::Rig>(savedPose.model())) {}

AnimatedMesh::~AnimatedMesh() = default;

std::span<const std::string> AnimatedMesh::clipNames() const { return rig_->clipNames; }
std::span<const std::string> AnimatedMesh::boneNames() const { return rig_->boneNames; }
std::span<const std::string> AnimatedMesh::morphNames() const { return rig_->morphNames; }

}  // namespace tercet
