#include <tercet/entities/moving_part.h>

#include "entities/waking.h"
#include "world/whole_ticks.h"

namespace tercet {
namespace {

// Rounding must not leave a sliver of the way for one more tick. A share of one step.
constexpr float kArrivalSlack = 0.01f;

// Whether two poses differ by no more than rounding, and a trip through a level file, can explain.
bool isSamePose(const Transform& a, const Transform& b) {
  const Quat apart = glm::dot(a.rotation, b.rotation) < 0 ? a.rotation + b.rotation : a.rotation - b.rotation;
  return glm::distance(a.position, b.position) <= 1e-5f + 1e-6f * glm::length(a.position) &&
         glm::length(apart) <= 1e-5f;
}

}  // namespace

void MovingPart::headFor(float goal) {
  goal_ = goal;
  ticksLeft_ = 0;
  if (const Ref<Spatial> activator = world().activator()) activator_ = activator;
  setAwake(true);
}

void MovingPart::jumpTo(float progress) {
  goal_ = progress;
  ticksLeft_ = 0;
  place(progress);
  teleport(position());
}

void MovingPart::waitFor(float seconds) {
  ticksLeft_ = seconds >= 0 ? detail::ticksIn(world(), seconds) : 0;
  setAwake(true);
}

bool MovingPart::advance(float seconds) {
  if (progress_ != goal_) {
    // The step is not a number if the way has no length, which counts as arriving.
    const float step = std::abs(progressPerSecond()) * seconds, gap = goal_ - progress_;
    const bool arrives = !(std::abs(gap) > step * (1 + kArrivalSlack));
    place(arrives ? goal_ : progress_ + std::copysign(step, gap));
    if (arrives) onGoalReached();
  } else if (ticksLeft_ > 0 && --ticksLeft_ == 0) {
    onWaitOver();
  }
  const bool busy = progress_ != goal_ || ticksLeft_ > 0;
  if (!busy) activator_ = nullptr;
  return busy;
}

// Each pose is worked out from the start, so errors never add up. The start is found again whenever the object is
// not where it was left: the first time, and after it has been moved or its way has changed.
void MovingPart::place(float progress) {
  const auto fromStart = [&](const Transform& pose) -> Transform {
    return {startPosition_ + startRotation_ * pose.position, startRotation_ * pose.rotation};
  };
  if (const Transform here = poseAt(progress_); progress_ == 0 || !isSamePose(transform(), fromStart(here))) {
    startRotation_ = rotation() * glm::conjugate(here.rotation);
    startPosition_ = position() - startRotation_ * here.position;
  }
  progress_ = progress;
  const Transform next = fromStart(poseAt(progress));
  setPose(next.position, next.rotation);
}

void MovingPart::reflect(Class<MovingPart>& c) {
  c.name("moving_part").help("The base of doors and movers.");
  c.property("progress", &MovingPart::progress_, detail::setAndWake(&MovingPart::progress_),
             {.help = "Kept in play: how far along its way its present pose is.", .min = 0, .max = 1});
  c.property("goal", &MovingPart::goal_, detail::setAndWake(&MovingPart::goal_),
             {.help = "Kept in play: the progress that it is heading for.", .min = 0, .max = 1});
  c.property("ticksLeft", &MovingPart::ticksLeft_, detail::setAndWake(&MovingPart::ticksLeft_),
             {.help = "Kept in play: of its wait.", .min = 0});
  c.property("startPosition", &MovingPart::startPosition_, {.help = "Kept in play: where its way begins."});
  c.property("startRotation", &MovingPart::startRotation_, {.help = "Kept in play: how it is turned there."});
  c.property("activator", &MovingPart::activator_, {.help = "Kept in play: who last set it going."});
}

}  // namespace tercet
