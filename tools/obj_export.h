#pragma once

#include <string>
#include <vector>

#include "assets/animation/still_pose.h"

namespace tercet::tool {

// An OBJ and the files that go beside it.
struct ObjExport {
  struct Texture {
    std::string name;
    ImagePtr image;
  };

  std::string obj{};
  std::string libraryName{}, library{};  // the .mtl
  std::vector<Texture> textures{};
};

// `stem` is the OBJ's name without its ending; the other files are named after it.
ObjExport exportObj(const detail::ModelData& model, const std::vector<detail::PlacedMesh>& placed,
                    const std::string& stem);

}  // namespace tercet::tool
