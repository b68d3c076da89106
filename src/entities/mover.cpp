#include <tercet/entities/mover.h>

#include "entities/waking.h"

namespace tercet {

Mover::Mover() : MovingPart({2.4f, 0.2f, 2.4f}, {0.2f, 0.3f, 0.45f}) {}

void Mover::moveTo(float progress) {
  const float to = progress > 0 ? std::min(progress, 1.0f) : 0;
  const bool wasUnderWay = goal() != this->progress();
  const bool wasStopped = std::exchange(stopped_, false);
  setAwake(true);
  if (to == goal() && !(wasStopped && wasUnderWay)) return;
  headFor(to);
  if (to == this->progress()) return onGoalReached();
  onDepart.fire(lastActivator());
}

void Mover::resume() {
  stopped_ = false;
  setAwake(true);
}

bool Mover::advance(float seconds) {
  if (stopped_) return false;
  if (MovingPart::advance(seconds)) return true;
  if (mode == MoverMode::Shuttle) onWaitOver();
  return goal() != progress();
}

void Mover::onGoalReached() {
  onArrive.fire(progress(), lastActivator());
  if (progress() == 0) onReachedStart.fire(lastActivator());
  if (progress() == 1) onReachedEnd.fire(lastActivator());
  if (mode == MoverMode::Shuttle || (mode == MoverMode::Return && progress() > 0)) waitFor(std::max(wait, 0.0f));
}

void Mover::onWaitOver() { moveTo(mode == MoverMode::Shuttle && progress() < 1 ? 1 : 0); }

void Mover::reflect(Class<Mover>& c) {
  const MemberOptions speed{.help = "Metres a second.", .min = 0};
  c.name("mover").help("A lift or a platform, which runs in a straight line from where it is placed.");
  c.property("travel", &Mover::travel, {.help = "From its start to its end, in metres along its own axes."});
  c.property("speed", &Mover::speed, speed);
  c.property("mode", &Mover::mode, detail::setAndWake(&Mover::mode),
             {.help = "After it arrives, it stays, returns to its start, or shuttles to and fro for ever.",
              .choices = {{"stay", MoverMode::Stay}, {"return", MoverMode::Return}, {"shuttle", MoverMode::Shuttle}}});
  c.property("wait", &Mover::wait, {.help = "Seconds before it returns or shuttles on.", .min = 0});
  c.property("stopped", &Mover::stopped_, detail::setAndWake(&Mover::stopped_),
             {.help = "It stands until it is resumed or given a goal."});
  c.input("ToEnd", &Mover::toEnd, {.help = "Sends it to its end."});
  c.input("ToStart", &Mover::toStart, {.help = "Sends it to its start."});
  c.input("Toggle", &Mover::toggle, {.help = "Sends it the other way."});
  c.input("MoveTo", &Mover::moveTo,
          {.help = "Sends it to a point between its start (0) and its end (1).", .min = 0, .max = 1});
  c.input("Stop", &Mover::stop, {.help = "Holds it where it is."});
  c.input("Resume", &Mover::resume, {.help = "Lets it go on."});
  c.input(
      "SetSpeed", [](Mover& mover, float to) { mover.speed = to; }, speed);
  c.output("OnDepart", &Mover::onDepart, {.help = "It set off for a new goal."});
  c.output("OnArrive", &Mover::onArrive, {.help = "It reached its goal, which it gives from 0 to 1."});
  c.output("OnReachedStart", &Mover::onReachedStart, {.help = "It arrived at its start."});
  c.output("OnReachedEnd", &Mover::onReachedEnd, {.help = "It arrived at its end."});
}

}  // namespace tercet
