#include "d3d11/scenes.h"

namespace tercet::test {

std::vector<Scene> effectScenes() { return {}; }

}  // namespace tercet::test
