#pragma once

#include <map>
#include <memory>
#include <vector>

#include "debugger/context.h"

namespace tercet::detail {

// Draws the silhouettes of the selected meshes and of those below them, within a fixed budget for each frame.
class Outline {
 public:
  void draw(DebugContext& context);

 private:
  // An edge with only one face has that face's back as its second.
  struct Edge {
    Vec3 from{0}, to{0}, firstNormal{0}, secondNormal{0};
  };
  struct Contours {
    std::weak_ptr<const BaseMesh> mesh{};
    std::vector<Edge> edges{};
  };

  static std::vector<Edge> edgesOf(const BaseMesh& mesh);
  void drawMesh(SceneView& view, const MeshPtr& mesh, const Mat4& matrix, ImU32 color, float width);

  std::map<const BaseMesh*, Contours> contours_;
  std::size_t edgesLeft_ = 0, linesLeft_ = 0;
};

}  // namespace tercet::detail
