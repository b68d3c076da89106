#pragma once

#include <span>

#include "assets/model_data.h"

namespace tercet::detail {

// Throws a Refusal. Material libraries and textures are looked for around `file`.
ModelData importObj(std::span<const std::byte> bytes, const std::filesystem::path& file);

}  // namespace tercet::detail
