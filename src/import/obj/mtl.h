#pragma once

#include <tercet/assets/material.h>

#include <filesystem>
#include <vector>

#include "import/obj/obj_parser.h"

namespace tercet::detail {

struct ObjMaterials {
  std::vector<MaterialPtr> materials;  // one for each of the OBJ's names
  std::vector<std::filesystem::path> filesRead;
};

// Reads the libraries and textures of the OBJ at `path`. Whatever is missing or wrong in them gives a warning.
ObjMaterials readObjMaterials(const ObjFile& file, const std::filesystem::path& path, Warnings& warnings);

}  // namespace tercet::detail
