#pragma once

#include <tercet/assets/mesh.h>

#include <memory>
#include <vector>

#include "effects/shader.h"

namespace tercet::detail {

// A mesh with all that is needed to draw it. Objects that share a Look are instanced together.
struct Look {
  struct Part {
    std::shared_ptr<const Shader> shader;
    MaterialPtr material;
    RenderState states = RenderState::Opaque;
  };

  MeshPtr mesh;
  std::vector<Part> parts;  // one for each of the mesh's
  bool posed = false;       // each object has a pose of its own, which the Poser puts beside its matrix
};

}  // namespace tercet::detail
