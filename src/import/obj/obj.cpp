#include "import/obj/obj.h"

#include "import/import_limits.h"

namespace tercet::detail {

ModelData importObj(std::span<const std::byte>, const std::filesystem::path&) { refuse("OBJ is not read yet"); }

}  // namespace tercet::detail
