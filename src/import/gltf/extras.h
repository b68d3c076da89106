#pragma once

#include <map>
#include <string_view>

#include "assets/model_data.h"

namespace tercet::detail {

// By their index in the file.
struct GltfExtras {
  std::map<int, Extras> ofNodes, ofScenes;
};

// Cuts the "extras" that are objects out of valid JSON, as they were written, so that a level can name their lines.
GltfExtras findExtras(std::string_view json, bool countLines);

}  // namespace tercet::detail
