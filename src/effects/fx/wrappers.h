// The entry point, "fx_main", that joins each of a pass's shaders to the mesh, the next stage and the target.
#pragma once

#include <optional>

#include "effects/fx/compile_pass.h"
#include "effects/fx/gatherer.h"

namespace tercet::detail::fx {

struct PassText {
  StageText vertex{};
  std::optional<StageText> geometry{}, pixel{};
};

// It also sets the uniforms of `compiled`. `program` is a copy that it may add to.
PassText wrapPass(Program& program, const Pass& pass, const PassCode& code, const Glue& glue, CompiledPass& compiled);

}  // namespace tercet::detail::fx
