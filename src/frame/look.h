#pragma once

#include <tercet/assets/mesh.h>

#include <memory>
#include <optional>
#include <vector>

#include "effects/shader.h"

namespace tercet::detail {

// A mesh with all that is needed to draw it. Objects that share a Look are instanced together.
struct Look {
  // One pass over one of the mesh's parts.
  struct Part {
    std::shared_ptr<const Shader> shader{};
    MaterialPtr material{};
    RenderState states = RenderState::Opaque;    // they decide when it is drawn
    std::optional<PipelineState> exactStates{};  // and how, unless there are these
    std::uint32_t meshPart = 0, pass = 0;
    bool castsShadow = false;
    bool standInMaterial = false;  // neither the object nor the mesh has one, so the effect's defaults hold
  };

  MeshPtr mesh;
  std::vector<Part> parts;  // in the order of the mesh's, and then of their passes
  bool posed = false;       // each object has a pose of its own, which the Poser puts beside its matrix
};

}  // namespace tercet::detail
