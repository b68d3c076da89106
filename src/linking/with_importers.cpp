// Part of Tercet::Tercet.
#include "assets/linked_importer.h"
#include "import/import_model.h"

namespace tercet::detail {

ModelImporter linkedImporter() {
  return [](const std::filesystem::path& file) { return importModel(file); };
}

}  // namespace tercet::detail
