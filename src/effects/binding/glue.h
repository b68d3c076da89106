#pragma once

#include "effects/binding/bindings.h"
#include "effects/fx/compile_pass.h"

namespace tercet::detail {

// A file as it has been read for one set of macros.
struct BoundFile {
  fx::EffectFile file;
  Bindings bindings;
  bool native = false;  // it includes the engine's HLSL or has no technique, and so has the engine's conventions
  bool rightHandedView = false;
};

// Joins one pass to the engine, and compiles it.
Result<Shader> compileBoundPass(const BoundFile& bound, std::size_t technique, std::size_t pass,
                                const ShaderForm& form);

}  // namespace tercet::detail
