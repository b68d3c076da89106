#pragma once

#include <tercet/core/lens.h>
#include <tercet/scene/node.h>

#include <optional>

namespace tercet {

// It looks along its own -Z. Scale, its own or a parent's, does not stretch the picture.
class Camera : public Node {
 public:
  const Lens& lens() const { return lens_; }

  // Values that no lens can have, such as a far distance before the near one, stop the program.
  void setLens(const Lens& lens);
  void setPerspective(float verticalFieldOfView, float nearDistance = 0.1f, float farDistance = 1000);
  void setOrthographic(float height, float nearDistance = 0.1f, float farDistance = 1000);

  // The direction in the world that lookAt() keeps at the top of the picture. Setting it rolls the camera at once.
  Vec3 worldUp() const { return worldUp_; }
  void setWorldUp(Vec3 up);
  void lookAt(Vec3 target) { Spatial::lookAt(target, worldUp_); }
  void lookAt(Vec3 target, Vec3 up) { Spatial::lookAt(target, up); }

  Layers visibleLayers() const { return visibleLayers_; }
  void setVisibleLayers(Layers layers) { visibleLayers_ = layers; }

  Mat4 viewMatrix() const;
  Mat4 projectionMatrix() const;
  Frustum frustum() const { return Frustum::fromMatrix(projectionMatrix() * viewMatrix()); }

  // Points are in pixels from the picture's top left corner, as Input::mousePosition() is.
  // The ray starts on the near plane. A point nearer than that plane has no place on the screen.
  Ray screenToRay(Vec2 point) const;
  std::optional<Vec2> worldToScreen(Vec3 point) const;

 private:
  Lens lens_;
  Vec3 worldUp_ = kUp;
  Layers visibleLayers_ = kAllLayers;
};

}  // namespace tercet
