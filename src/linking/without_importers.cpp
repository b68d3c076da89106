// Part of Tercet::Runtime.
#include "assets/linked_importer.h"

namespace tercet::detail {

ModelImporter linkedImporter() { return nullptr; }

}  // namespace tercet::detail
