#pragma once

#include <tercet/core/result.h>

#include <filesystem>
#include <string_view>

namespace tercet::detail {

// Whether the name is of a glTF, FBX or OBJ model.
bool needsImporter(const std::filesystem::path& file);

// Whether it is of one of those, or of a .tmesh.
bool isModelFile(const std::filesystem::path& file);

// Whether the name is of a kind that Image::load() reads.
bool isImageFile(const std::filesystem::path& file);

// As findFile(), but a model that is not there gives the .tmesh of the same name, which is what `tercet pack` leaves.
Result<std::filesystem::path> findAsset(const std::filesystem::path& folder, std::string_view name);

}  // namespace tercet::detail
