#include <fmt/core.h>
#include <tercet/world/animator.h>

#include <algorithm>
#include <cmath>

#include "world/world_state.h"

namespace tercet {
namespace {

using detail::Animators;
using detail::ClipPlayer;
using detail::TickTime;

// One object's part of the Animators.
struct AnimatedObject {
  explicit AnimatedObject(const WorldObject& object)
      : all(Animators::of(object)), slot(detail::SceneGraph::slotOf(object)) {}

  const ClipPlayer& player() const { return all.read(slot).player; }

  std::optional<std::uint32_t> find(Animators::Named kind, std::string_view name) const {
    const Result<std::uint32_t> found = all.find(slot, kind, name);
    if (found) return found.value();
    all.warnOnce(slot, found.error());
    return std::nullopt;
  }

  template <class Change>
  void change(const Change& apply) const {
    Animators::Animated& animated = all.edit(slot);
    apply(animated.player, all.now());
    all.playerChanged(slot, animated);
  }

  Animators& all;
  std::uint32_t slot;
};

void requireFinite(std::string_view what, float value) {
  if (!std::isfinite(value)) fail(fmt::format("an animator was given the {} {}", what, value));
}

}  // namespace

bool Animator::play(std::string_view clip, const PlayOptions& options) {
  requireFinite("speed", options.speed);
  requireFinite("fade", options.fade);
  requireFinite("time", options.from.value_or(0));
  const AnimatedObject object(object_);
  const std::optional<std::uint32_t> found = object.find(Animators::Named::Clip, clip);
  if (!found) return false;
  const Animators::Animated& animated = object.all.edit(object.slot);
  if (!options.from && animated.player.clip() == *found && !animated.player.ended(object.all.now())) {
    resume();
    setSpeed(options.speed);
    setLooping(options.loop);
    return true;
  }
  object.change([&](ClipPlayer& player, TickTime now) {
    player.setPaused(false, now);
    player.choose(options.speed, options.loop);
    player.start(*found, animated.rig->clips[*found].duration(), options.fade, now);
    if (options.from) player.seek(*options.from, now);
    player.expectEnd();
  });
  return true;
}

void Animator::stop(float fade) {
  requireFinite("fade", fade);
  const AnimatedObject object(object_);
  resume();
  if (fade > 0 ? !object.player().hasClip() : object.player().timeline().playbacks.empty()) return;
  object.change([&](ClipPlayer& player, TickTime now) { player.start(detail::Playback::kSavedPose, 0, fade, now); });
}

void Animator::pause() {
  if (!paused()) AnimatedObject(object_).change([](ClipPlayer& player, TickTime now) { player.setPaused(true, now); });
}

void Animator::resume() {
  if (paused()) AnimatedObject(object_).change([](ClipPlayer& player, TickTime now) { player.setPaused(false, now); });
}

void Animator::seek(float seconds) {
  requireFinite("time", seconds);
  const AnimatedObject object(object_);
  if (object.player().hasClip()) object.change([&](ClipPlayer& player, TickTime now) { player.seek(seconds, now); });
}

void Animator::setSpeed(float speed) {
  requireFinite("speed", speed);
  if (speed == this->speed()) return;
  AnimatedObject(object_).change([&](ClipPlayer& player, TickTime now) { player.setSpeed(speed, now); });
}

void Animator::setLooping(bool loop) {
  if (loop == looping()) return;
  AnimatedObject(object_).change([&](ClipPlayer& player, TickTime now) { player.setLooping(loop, now); });
}

std::string_view Animator::clip() const {
  const AnimatedObject object(object_);
  const Animators::Animated& animated = object.all.read(object.slot);
  return animated.player.hasClip() ? animated.rig->clipName(animated.player.clip()) : std::string_view();
}

float Animator::time() const {
  const AnimatedObject object(object_);
  return static_cast<float>(object.player().time(object.all.now()));
}

float Animator::duration() const { return AnimatedObject(object_).player().duration(); }
float Animator::speed() const { return AnimatedObject(object_).player().speed(); }
bool Animator::looping() const { return AnimatedObject(object_).player().looping(); }
bool Animator::paused() const { return AnimatedObject(object_).player().paused(); }

bool Animator::playing() const {
  const AnimatedObject object(object_);
  const ClipPlayer& player = object.player();
  return player.hasClip() && !player.paused() && !player.ended(object.all.now());
}

bool Animator::setMorph(std::string_view target, float weight) {
  requireFinite("morph weight", weight);
  const AnimatedObject object(object_);
  const std::optional<std::uint32_t> found = object.find(Animators::Named::Morph, target);
  if (!found) return false;
  std::vector<Animators::HandMorph>& morphs = object.all.edit(object.slot).morphs;
  const auto place = std::ranges::lower_bound(morphs, *found, {}, &Animators::HandMorph::morph);
  if (place == morphs.end() || place->morph != *found) {
    morphs.insert(place, {.morph = *found, .weight = weight});
  } else if (std::exchange(place->weight, weight) == weight) {
    return true;
  }
  object.all.resend(object.slot);
  return true;
}

void Animator::clearMorph(std::string_view target) {
  const AnimatedObject object(object_);
  const std::optional<std::uint32_t> found = object.find(Animators::Named::Morph, target);
  const auto named = [&](const Animators::HandMorph& hand) { return hand.morph == *found; };
  if (found && std::erase_if(object.all.edit(object.slot).morphs, named) > 0) object.all.resend(object.slot);
}

float Animator::morph(std::string_view target) const {
  const AnimatedObject object(object_);
  const std::optional<std::uint32_t> found = object.find(Animators::Named::Morph, target);
  if (!found) return 0;
  const Animators::Animated& animated = object.all.edit(object.slot);
  return object.all.pose(animated).weights[animated.rig->morphWeights[*found][0]];
}

Ref<Node> Animator::bone(std::string_view name) {
  const AnimatedObject object(object_);
  return object.all.bone(object.slot, name);
}

Mat4 Animator::boneMatrix(std::string_view name) const {
  const AnimatedObject object(object_);
  const std::optional<std::uint32_t> found = object.find(Animators::Named::Bone, name);
  if (!found) return object_.worldMatrix();
  const Animators::Animated& animated = object.all.edit(object.slot);
  return object_.worldMatrix() * animated.rig->nodeMatrix(object.all.pose(animated), *found);
}

Aabb Animator::worldBounds() const {
  const AnimatedObject object(object_);
  const MeshPtr mesh = object_.mesh();
  Aabb box;
  if (!mesh) return box;
  const Mat4 toWorld = object_.worldMatrix();
  const auto add = [&](const MeshData& part) {
    for (const Vec3& position : part.positions) box.add(Vec3(toWorld * Vec4(position, 1)));
  };
  const Animators::Animated& animated = object.all.read(object.slot);
  if (!animated.rig) {
    std::ranges::for_each(mesh->parts(), add);
    return box;
  }
  const MeshModel& model = mesh->model();
  const std::vector<detail::NodePose> poses = animated.rig->nodePoses(object.all.pose(animated));
  for (const detail::Rig::Part& part : animated.rig->parts) {
    for (const detail::Rig::Piece& piece : part.pieces)
      detail::NodePlacement(model.nodes(), model.skins(), poses, piece.node).addBounds(*piece.data, box, toWorld);
  }
  return box;
}

}  // namespace tercet
