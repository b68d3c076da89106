#pragma once

#include "effects/binding/semantic.h"
#include "effects/fx/effect_file.h"
#include "effects/shader_form.h"

namespace tercet::detail {

// One of a file's parameters, and what sets it.
struct BoundParameter {
  EffectParameter parameter{};
  std::size_t variable = 0;         // in the file
  std::uint32_t firstRegister = 0;  // in that variable
  bool hasDefault = false;          // other than zeros
  bool indexable = true;            // false for an array of arrays, which the engine does not set
  std::optional<Semantic> semantic{};
};

struct Bindings {
  std::vector<BoundParameter> parameters;  // in the order of the file
  std::vector<Error> warnings;

  bool binds(bool (*matches)(const Semantic&)) const;
};

// Decides once, at load, what sets each parameter: the options, else its semantic, else its name. `code` is all of the
// file's text, its includes' too, without comments.
Bindings bindParameters(const fx::EffectFile& file, const EffectSettings& settings, std::string_view code);

}  // namespace tercet::detail
