#pragma once

#include <tercet/assets/mesh.h>

#include <memory>
#include <span>
#include <string>

namespace tercet {

namespace detail {
class Rig;
}

// A whole model as one mesh, which each object that has it poses for itself: see WorldObject::animator().
// Its parts and bounds are those of the saved pose.
class AnimatedMesh final : public BaseMesh {
 public:
  ~AnimatedMesh() override;

  // In the order of the model's animations and nodes. One whose name is empty or taken goes by its number.
  std::span<const std::string> clipNames() const;
  std::span<const std::string> boneNames() const;

  // Morph targets that have the same name move together.
  std::span<const std::string> morphNames() const;

 private:
  friend class MeshModel;
  friend class detail::Rig;
  explicit AnimatedMesh(const BaseMesh& savedPose);

  std::unique_ptr<const detail::Rig> rig_;
};

}  // namespace tercet
