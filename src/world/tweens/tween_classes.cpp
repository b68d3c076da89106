// What tweens declare.
#include <tercet/world/timer.h>
#include <tercet/world/tweens.h>

#include "world/engine_classes.h"

namespace tercet {
namespace {

std::vector<Choice> easeChoices() {
  std::vector<Choice> choices{{"linear", Ease::Linear}};
  for (const char* curve : {"sine", "quad", "cubic", "expo", "back", "elastic", "bounce"}) {
    for (const char* form : {"in_", "out_", "in_out_"}) choices.emplace_back(std::string(form) + curve, choices.size());
  }
  return choices;
}

template <class Kind, class Base>
void declareTweenEnds(Class<Kind>& c, bool angle) {
  c.property("from", &Base::from, {.help = "Where it starts, if useFrom is true.", .angle = angle});
  c.property("to", &Base::to, {.help = "Where a lap ends.", .angle = angle});
}

}  // namespace

void Tween::reflect(Class<Tween>& c) {
  const auto setLaps = [](Tween& tween, int count) -> Result<void> {
    if (count == 0) return Error{.cause = "it is at least 1, or -1 for no end"};
    tween.laps = count;
    return {};
  };
  c.name("tween").help("Takes a property of an object from one value to another. Its subclasses have the values.");
  c.property("target", &Tween::target, {.help = "Whose property it moves; if none is given, its parent's."});
  c.property("property", &Tween::property, {.help = "The name of that property."});
  c.property("seconds", &Tween::seconds, {.help = "Of one lap.", .min = 0});
  c.property("delay", &Tween::delay, {.help = "Seconds before the first lap.", .min = 0});
  c.property("ease", &Tween::ease, {.help = "The curve that it follows.", .choices = easeChoices()});
  c.property("laps", &Tween::laps, setLaps, {.help = "How many times it runs; -1 for no end.", .min = kForever});
  c.property("repeat", &Tween::repeat,
             {.help = "Whether a further lap starts again, runs back, or goes as far again.",
              .choices = {{"restart", Repeat::Restart}, {"yoyo", Repeat::Yoyo}, {"onward", Repeat::Onward}}});
  c.property("useFrom", &Tween::useFrom, {.help = "It starts at from, and not at the property's value."});
  c.property("relative", &Tween::relative, {.help = "Its to is an offset from the start."});
  c.property("temporary", &Tween::temporary, {.help = "It destroys itself when it finishes or is stopped."});
  c.property("playing", &Tween::playing, &Tween::setPlaying, {.help = "If false, it waits for Play."});
  c.property("stage", &Tween::stage_,
             {.help = "How far it has come.",
              .state = true,
              .choices = {{"ready", Stage::Ready}, {"waiting", Stage::Waiting}, {"moving", Stage::Moving}}});
  c.property("waitLeft", &Tween::waitLeft, &Tween::setWaitLeft,
             {.help = "Ticks of its delay.", .min = 0, .state = true});
  c.property("lap", &Tween::lap_, {.help = "Laps that are over.", .min = 0, .state = true});
  c.property("step", &Tween::step_, {.help = "Ticks into this lap.", .min = 0, .state = true});
  c.input("Play", &Tween::play, {.help = "Plays it from the beginning, with its delay."});
  c.input("Stop", &Tween::stop, {.help = "Leaves the property as it stands."});
  c.input("Finish", &Tween::finish, {.help = "Jumps to the end."});
  c.input("Pause", &Tween::pause, {.help = "Holds it where it is."});
  c.input("Resume", &Tween::resume, {.help = "Goes on from there."});
  c.output("OnFinished", &Tween::onFinished, {.help = "The last lap is over."});
  c.output("OnLap", &Tween::onLap, {.help = "A lap is over."});
}

template <class T>
void TweenOf<T>::reflect(Class<TweenOf>& c) {
  switch (detail::kindOf<T>()) {
    case ValueKind::Float: c.name("number_tween").help("Tweens a number."); break;
    case ValueKind::Vec2: c.name("vec2_tween").help("Tweens two numbers, such as a place on the screen."); break;
    case ValueKind::Vec3: c.name("vec3_tween").help("Tweens three numbers, such as a position or a scale."); break;
    case ValueKind::Color: c.name("color_tween").help("Tweens a colour, in linear light."); break;
    default: c.name("rotation_tween").help("Tweens a rotation, the shorter way round."); break;
  }
  declareTweenEnds<TweenOf, TweenOf>(c, false);
  c.property("start", &TweenOf::start_, {.help = "Where the first lap began.", .state = true});
}

template class TweenOf<float>;
template class TweenOf<Vec2>;
template class TweenOf<Vec3>;
template class TweenOf<Color>;
template class TweenOf<Quat>;

void AngleTween::reflect(Class<AngleTween>& c) {
  c.name("angle_tween").help("Tweens a number that is an angle.");
  declareTweenEnds<AngleTween, NumberTween>(c, true);
}

void detail::addTweenClasses() {
  listAsBuiltIn<Timer, Tween, NumberTween, AngleTween, Vec2Tween, Vec3Tween, ColorTween, RotationTween>();
}

}  // namespace tercet
