#pragma once

#include <tercet/entities/shaped_entity.h>

namespace tercet {

// The base of doors and movers: something that travels along a fixed way, from 0 at its start to 1 at its end.
// It pushes bodies aside, and nothing stops it. If it is moved by other means, its way moves with it.
class MovingPart : public ShapedEntity {
 public:
  float progress() const { return progress_; }
  float goal() const { return goal_; }

  static void reflect(Class<MovingPart>& c);

 protected:
  using ShapedEntity::ShapedEntity;

  // Where it is at `progress`, in the space of its pose at the start. The scale is not used.
  virtual Transform poseAt(float progress) const = 0;
  virtual float progressPerSecond() const = 0;

  virtual void onGoalReached() {}
  virtual void onWaitOver() {}

  // Both end any wait. headFor() also notes the activator of the delivery under way, for the outputs to come.
  void headFor(float goal);
  void jumpTo(float progress);

  // Calls onWaitOver() after this long. A negative time ends any wait.
  void waitFor(float seconds);

  const Ref<Spatial>& lastActivator() const { return activator_; }

  bool advance(float seconds) override;

 private:
  void place(float progress);

  float progress_ = 0, goal_ = 0;
  int ticksLeft_ = 0;
  Vec3 startPosition_{0};
  Quat startRotation_ = kNoRotation;
  Ref<Spatial> activator_;
};

}  // namespace tercet
