#include "import/fbx/fbx.h"

#include "import/import_limits.h"

namespace tercet::detail {

bool looksLikeFbx(std::string_view bytes) { return bytes.starts_with("Kaydara FBX Binary"); }

ModelData importFbx(std::span<const std::byte>, const std::filesystem::path&) { refuse("FBX is not read yet"); }

}  // namespace tercet::detail
