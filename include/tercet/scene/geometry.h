#pragma once

#include <tercet/assets/mesh.h>
#include <tercet/effects/effect.h>
#include <tercet/scene/node.h>

namespace tercet {

// What an object is drawn as. Objects with equal MeshRenderers are instanced together.
struct MeshRenderer {
  MeshPtr mesh{};          // null draws nothing
  EffectPtr effect{};      // null for the material's, or else the built-in effect that suits it
  MaterialPtr material{};  // null for the mesh's own materials

  bool operator==(const MeshRenderer&) const = default;
};

// A Node that can be drawn. Any part of its MeshRenderer may be swapped at any time.
class Geometry : public Node {
 public:
  MeshRenderer renderer() const;
  void setRenderer(const MeshRenderer& renderer);

  MeshPtr mesh() const { return renderer().mesh; }
  EffectPtr effect() const { return renderer().effect; }
  MaterialPtr material() const { return renderer().material; }
  void setMesh(const MeshPtr& mesh);
  void setEffect(const EffectPtr& effect);
  void setMaterial(const MaterialPtr& material);

  // Short for setMaterial(world().materials().color(color)).
  void setColor(Color color);

  // Gives this object its own value for a parameter of the effect that it is drawn with, which must have one that the
  // value fits. It is still instanced with the others. Textures belong to the material.
  Result<void> setParameter(std::string_view name, const ParameterValue& value);
  void resetParameter(std::string_view name);

  // Those that have been set. They outlast a change of effect, and count wherever they fit.
  const ParameterValues& parameters() const;
};

}  // namespace tercet
