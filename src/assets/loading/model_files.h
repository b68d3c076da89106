#pragma once

#include <tercet/assets/asset_root.h>
#include <tercet/assets/mesh_manager.h>

#include "assets/loading/file_cache.h"

namespace tercet::detail {

// All but `makePlaceholder`. With no importer, a model's name leads to the .tmesh of the same name.
FileKind<ModelPtr> modelFiles(const AssetRoot& root, const ModelImporter& importer);

// "ships/boat.fbx" gives "ships/boat.tmesh".
std::string tmeshNameFor(std::string_view name);

}  // namespace tercet::detail
