#pragma once

#include <span>
#include <string_view>

#include "assets/model_data.h"

namespace tercet::detail {

// True for every version, binary or ASCII, so that an old one can be refused by name.
bool looksLikeFbx(std::string_view bytes);

// Throws a Refusal. Textures are looked for around `file`; if that is empty, no other file is touched.
ModelData importFbx(std::span<const std::byte> bytes, const std::filesystem::path& file);

}  // namespace tercet::detail
