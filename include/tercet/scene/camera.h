#pragma once

#include <tercet/assets/material.h>
#include <tercet/core/lens.h>
#include <tercet/effects/effect.h>
#include <tercet/scene/node.h>

#include <optional>
#include <vector>

namespace tercet {

// An effect that runs over all that a camera has drawn. docs/rendering.md has the rules.
struct ScreenEffect {
  EffectPtr effect{};
  ParameterValues parameters{};  // one that does not fit is ignored, with a warning

  bool operator==(const ScreenEffect&) const = default;
};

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

  // The part of the picture, or of its target, that it draws. A part that reaches outside stops the program.
  Viewport viewport() const { return viewport_; }
  void setViewport(const Viewport& viewport);

  // Makes it draw into an image and not on the screen. Give the image to a material as its colour or emissive map.
  // Only the device's copy changes: the image's own pixels stay black.
  ImagePtr drawToImage(int width, int height);
  void drawToScreen() { target_ = nullptr; }
  const ImagePtr& target() const { return target_; }

  // A colour replaces the world's background and sky. One with an alpha of 0 leaves what was drawn before.
  const std::optional<Color>& background() const { return background_; }
  void setBackground(const std::optional<Color>& color) { background_ = color; }

  // They run in order, each over what the last has left. One with a null effect stops the program.
  const std::vector<ScreenEffect>& screenEffects() const { return screenEffects_; }
  void setScreenEffects(std::vector<ScreenEffect> effects);

  Mat4 viewMatrix() const;
  Mat4 projectionMatrix() const;
  Frustum frustum() const { return Frustum::fromMatrix(projectionMatrix() * viewMatrix()); }

  // Points are in pixels from the top left corner of the picture, as Input::mousePosition() is, or of the target.
  // The ray starts on the near plane. A point nearer than that plane has no place on the screen.
  Ray screenToRay(Vec2 point) const;
  std::optional<Vec2> worldToScreen(Vec3 point) const;

 private:
  Vec2 targetSize() const;

  Lens lens_;
  Vec3 worldUp_ = kUp;
  Layers visibleLayers_ = kAllLayers;
  Viewport viewport_;
  ImagePtr target_;
  std::optional<Color> background_;
  std::vector<ScreenEffect> screenEffects_;
};

}  // namespace tercet
