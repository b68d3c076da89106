#pragma once

#include <string>
#include <vector>

#include "debugger/context.h"

namespace tercet::detail {

enum class HandleMode : std::uint8_t { Move, Turn, Scale };

struct HandleSettings {
  HandleMode mode = HandleMode::Move;
  bool local = false;  // scaling always is
  bool snaps = false;
  float moveStep = 0.25f, turnStep = 15, scaleStep = 0.1f;  // metres, degrees, and a share of the first scale
};

// One part of the handles.
struct Grip {
  enum class Kind : std::uint8_t { Axis, Plane, Center };

  Kind kind = Kind::Axis;
  int axis = 0;  // of a plane, the one across it

  bool operator==(const Grip&) const = default;
};

// Where the handles stand, in the world.
struct HandlePose {
  Vec3 origin{0};
  Quat rotation = kNoRotation;
  float reach = 1;  // the length of an arrow, in metres

  Vec3 axis(int index) const { return glm::mat3_cast(rotation)[index % 3]; }
};

// From taking hold of a grip to letting go: one step in the history. Each pose follows from where the drag began, so
// it does not depend on how many frames the drag took.
class HandleDrag {
 public:
  HandleDrag(DebugContext& context, HandleMode mode, Grip grip, const HandlePose& pose, Vec2 mouse);

  void follow(DebugContext& context, const HandleSettings& settings, bool snaps, Vec2 mouse);
  void cancel(DebugContext& context);

  Grip grip() const { return grip_; }
  const HandlePose& pose() const { return pose_; }

  // How far it has gone, in words.
  const std::string& amount() const { return amount_; }

 private:
  struct Held {
    Ref<Spatial> object{};
    Transform local{};
    Vec3 worldPosition{0};
  };

  std::optional<Vec3> pointUnder(const SceneView& view, Vec2 mouse) const;
  void move(const SceneView& view, Vec2 mouse, float step);
  void turn(const SceneView& view, Vec2 mouse, float step);
  void scale(const SceneView& view, Vec2 mouse, float step);
  Transform poseOf(const Held& held) const;

  HandleMode mode_;
  Grip grip_;
  HandlePose pose_;
  Vec2 firstMouse_;
  Plane plane_;  // in which the mouse moves
  Vec3 firstPoint_{0};
  bool edgeOn_ = false;  // a ring that is seen from the side
  std::vector<Held> held_;
  std::uint32_t gesture_;
  bool begun_ = false, edited_ = false;

  Vec3 offset_{0}, factor_{1};
  Quat turned_ = kNoRotation;
  std::string amount_;
};

}  // namespace tercet::detail
