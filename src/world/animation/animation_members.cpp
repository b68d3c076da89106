#include "world/animation/animation_members.h"

#include <fmt/core.h>

#include <charconv>
#include <cmath>

#include "assets/asset_sources.h"
#include "core/text.h"
#include "world/world_state.h"

namespace tercet::detail {
namespace {

// Of speeds, times and weights in a level.
constexpr double kLargestSetting = 1e9;

const Animators::Animated& animatedOf(const Spatial& object) {
  return Animators::of(object).read(SceneGraph::slotOf(object));
}

// A level holds a model that was made in code as its saved pose alone, and must still load.
Result<void> checkName(const Geometry& object, Animators::Named kind, std::string_view name) {
  const Result<std::uint32_t> found = Animators::of(object).find(SceneGraph::slotOf(object), kind, name);
  if (found) return {};
  if (object.mesh() && AssetSources::of(object.mesh()->model()).origin == MeshOrigin::Arrays) return {};
  return found.error();
}

Result<void> setClip(WorldObject& object, const std::string& clip) {
  if (Result<void> known = clip.empty() ? Result<void>() : checkName(object, Animators::Named::Clip, clip); !known)
    return known;
  Animator animator = object.animator();
  const bool paused = animator.paused();
  if (clip.empty()) animator.stop();
  if (!clip.empty()) animator.play(clip, {.loop = animator.looping(), .speed = animator.speed()});
  if (paused) animator.pause();
  return {};
}

void playByInput(WorldObject& object, const std::string& clip, bool loop) {
  Animator animator = object.animator();
  animator.play(clip, {.loop = loop, .speed = animator.speed(), .fade = animatedOf(object).inputFade});
}

// A target whose name would not be read back goes by its number.
std::string morphText(const WorldObject& object) {
  const Animators::Animated& animated = animatedOf(object);
  std::string text;
  for (const Animators::HandMorph& hand : animated.morphs) {
    const std::string& name = animated.rig->morphNames[hand.morph];
    const bool plain = name.find(';') == std::string::npos && trimmed(name) == name;
    text += fmt::format("{}{}={}", text.empty() ? "" : "; ", plain ? name : std::to_string(hand.morph), hand.weight);
  }
  return text;
}

using MorphList = std::vector<std::pair<std::string_view, float>>;

Result<MorphList> parseMorphs(const WorldObject& object, std::string_view text) {
  MorphList list;
  while (!text.empty()) {
    const std::string_view entry = trimmed(text.substr(0, text.find(';')));
    text.remove_prefix(std::min(text.find(';'), text.size() - 1) + 1);
    if (entry.empty()) continue;
    const std::size_t sign = entry.rfind('=');
    const std::string_view name = trimmed(entry.substr(0, sign)), number = trimmed(entry.substr(sign + 1));
    float weight = 0;
    const auto [end, error] = std::from_chars(number.data(), number.data() + number.size(), weight);
    if (sign == std::string_view::npos || error != std::errc() || end != number.data() + number.size() ||
        !(std::abs(weight) <= kLargestSetting)) {
      return Error{.cause = fmt::format(R"(write morph weights as "smile=0.5; blink=1", not as "{}")", entry)};
    }
    if (const Result<void> known = checkName(object, Animators::Named::Morph, name); !known) return known.error();
    list.emplace_back(name, weight);
  }
  return list;
}

Result<void> setMorphs(WorldObject& object, const std::string& text, bool clearOthers) {
  const Result<MorphList> list = parseMorphs(object, text);
  if (!list) return list.error();
  if (clearOthers && !animatedOf(object).morphs.empty()) {
    Animators::of(object).edit(SceneGraph::slotOf(object)).morphs.clear();
    Animators::of(object).resend(SceneGraph::slotOf(object));
  }
  for (const auto& [name, weight] : list.value()) object.animator().setMorph(name, weight);
  return {};
}

MemberOptions bounded(std::string_view help, double min = -kLargestSetting) {
  return {.help = help, .min = min, .max = kLargestSetting};
}

// They are set in this order: speed and looping decide where a clip starts.
void declareAnimationProperties(Class<WorldObject>& c) {
  c.property(
      "animationSpeed", [](const WorldObject& object) { return object.animator().speed(); },
      [](WorldObject& object, float speed) { object.animator().setSpeed(speed); },
      bounded("1 is as it was made; below 0 is backwards."));
  c.property(
      "animationLoops", [](const WorldObject& object) { return object.animator().looping(); },
      [](WorldObject& object, bool loop) { object.animator().setLooping(loop); },
      {.help = "If not, the clip ends and holds its last pose."});
  c.property("animation", [](const WorldObject& object) { return std::string(object.animator().clip()); }, setClip,
             {.help = "The clip that it plays: a name, a number, or * for all at once."});
  c.property(
      "animationTime", [](const WorldObject& object) { return object.animator().time(); },
      [](WorldObject& object, float seconds) { object.animator().seek(seconds); },
      bounded("Seconds from the clip's start."));
  c.property(
      "animationPaused", [](const WorldObject& object) { return object.animator().paused(); },
      [](WorldObject& object, bool paused) { paused ? object.animator().pause() : object.animator().resume(); },
      {.help = "It holds its pose."});
  c.property(
      "animationFade", [](const WorldObject& object) { return animatedOf(object).inputFade; },
      [](WorldObject& object, float seconds) {
        Animators::of(object).edit(SceneGraph::slotOf(object)).inputFade = seconds;
      },
      bounded("Seconds that the inputs take to change from one clip to the next.", 0));
  c.property("morphWeights", morphText,
             [](WorldObject& object, const std::string& text) { return setMorphs(object, text, true); },
             {.help = R"(Such as "smile=0.5; blink=1". They win over the clip's.)"});
}

void declareAnimationInputs(Class<WorldObject>& c) {
  c.input("PlayAnimation", [](WorldObject& object, const std::string& clip) { playByInput(object, clip, true); },
          {.help = "Plays this clip over and over."});
  c.input("PlayAnimationOnce", [](WorldObject& object, const std::string& clip) { playByInput(object, clip, false); },
          {.help = "Plays this clip to its end."});
  c.input("StopAnimation", [](WorldObject& object) { object.animator().stop(animatedOf(object).inputFade); },
          {.help = "Goes back to the saved pose."});
  c.input("PauseAnimation", [](WorldObject& object) { object.animator().pause(); }, {.help = "Holds the pose."});
  c.input("ResumeAnimation", [](WorldObject& object) { object.animator().resume(); }, {.help = "Ends a pause."});
  c.input(
      "SeekAnimation", [](WorldObject& object, float seconds) { object.animator().seek(seconds); },
      bounded("Jumps to this many seconds from the clip's start."));
  c.input(
      "SetAnimationSpeed", [](WorldObject& object, float speed) { object.animator().setSpeed(speed); },
      bounded("1 is as it was made; below 0 is backwards."));
  c.input("SetMorphWeights",
          [](WorldObject& object, const std::string& text) {
            if (const Result<void> set = setMorphs(object, text, false); !set)
              Animators::of(object).warnOnce(SceneGraph::slotOf(object), set.error());
          },
          {.help = R"(Such as "smile=0.5; blink=1". Others stay as they are.)"});
}

Result<void> setFollowed(BoneNode& bone, const std::string& name) {
  const Ref<Geometry> owner = bone.parent().as<Geometry>();
  if (owner && !name.empty()) {
    if (Result<void> known = checkName(*owner, Animators::Named::Bone, name); !known) return known;
  }
  Animators::of(bone).follow(SceneGraph::slotOf(bone), name);
  return {};
}

}  // namespace

void declareAnimation(ClassBuilder& builder) {
  Class<WorldObject> c(builder);
  declareAnimationProperties(c);
  declareAnimationInputs(c);
  // It is no member, so that it costs other objects no memory.
  builder.addOutput(
      "OnAnimationEnd", valueTypeOf<std::string>(),
      {.help = "A clip that does not loop has reached its end. It carries the clip's name."},
      [](Spatial& object) -> OutputBase& { return Animators::of(object).endOutput(SceneGraph::slotOf(object)); });
}

void declareBone(Class<BoneNode>& c) {
  c.name("bone").help("A place that follows a bone of its parent's mesh.");
  c.property("follows",
             [](const BoneNode& bone) { return std::string(Animators::of(bone).followed(SceneGraph::slotOf(bone))); },
             setFollowed, {.help = "The bone's name."});
}

}  // namespace tercet::detail
