// The HLSL that sets a file's variables at the top of each stage.
#pragma once

#include "effects/binding/bindings.h"
#include "effects/fx/compile_pass.h"

namespace tercet::detail {

// By variable. Those with no entry are plain uniforms.
std::map<std::size_t, fx::Fill> fillsFor(const Bindings& bindings, const ShaderForm& form);

// Whether the engine's HLSL sets it in this form.
bool setInShader(const BoundParameter& bound, const ShaderForm& form);

}  // namespace tercet::detail
