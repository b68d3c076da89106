#pragma once

#include "debugger/scene/create_menu.h"
#include "debugger/scene/fly_camera.h"
#include "debugger/scene/handles.h"
#include "debugger/scene/markers.h"
#include "debugger/scene/outline.h"
#include "debugger/shell/layout.h"

namespace tercet::detail {

// What the mouse does in the view: it flies, picks, and drags the handles.
class SceneEditor {
 public:
  // First in each frame, so that all is drawn from where the camera ends up. It makes `area` a widget.
  void steer(DebugContext& context, const Area& area);

  // Once the view has been set. While the game has the mouse, it is not `editable`.
  void draw(DebugContext& context, bool editable);

  void leaveWorld();

  FlyCamera& camera() { return camera_; }
  HandleSettings& handleSettings() { return handles_.settings; }
  CreateMenu& createMenu() { return createMenu_; }

 private:
  void obeyRequests(DebugContext& context);
  Ref<Spatial> objectUnderMouse(DebugContext& context) const;

  FlyCamera camera_;
  Handles handles_;
  Markers markers_;
  Outline outline_;
  CreateMenu createMenu_;
  FlyCamera::Drag drag_ = FlyCamera::Drag::None;
  bool hovered_ = false, pressed_ = false, held_ = false;
};

}  // namespace tercet::detail
