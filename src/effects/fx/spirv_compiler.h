// The only door to glslang and the SPIR-V optimiser.
#pragma once

#include <string>

#include "effects/fx/gatherer.h"
#include "effects/fx/spirv_module.h"

namespace tercet::detail::fx {

enum class Stage : std::uint8_t { Vertex, Geometry, Pixel };

// Valid SPIR-V whose textures are combined but not yet bound. Throws a Failure.
Words compileStage(Stage stage, const StageText& source);

// Whatever would make compileStage() give another result for the same text.
std::string compilerVersion();

}  // namespace tercet::detail::fx
