#pragma once

#include <span>

#include "assets/model_data.h"
#include "import/obj/obj_parser.h"

namespace tercet::detail {

// Gives `model` the file's nodes, with a mesh on each that has elements: one part for each material and topology.
// `materials` has one for each of the file's names.
void addObjMeshes(const ObjFile& file, std::span<const MaterialPtr> materials, ModelData& model);

}  // namespace tercet::detail
