// Tercet's own model format. docs/tmesh.md describes it.
#pragma once

#include <span>
#include <string_view>

#include "assets/model_data.h"

namespace tercet::detail {

// From the first eight bytes.
bool looksLikeTmesh(std::string_view bytes);

// What these return has passed faultIn(). `name` stands for the file in an error.
Result<ModelData> readTmesh(const std::filesystem::path& file);
Result<ModelData> readTmesh(std::span<const std::byte> bytes, const std::string& name);

// `model` has passed faultIn(). Its warnings, linked files and the lines of its extras are not kept.
// Vertex and index arrays of at least `longArrayBytes` become sections of their own.
std::vector<std::byte> encodeTmesh(const ModelData& model, std::size_t longArrayBytes = std::size_t{1} << 18);

}  // namespace tercet::detail
