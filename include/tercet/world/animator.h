#pragma once

#include <tercet/scene/node.h>

#include <optional>
#include <string_view>

namespace tercet {

class WorldObject;

struct PlayOptions {
  bool loop = true;
  float speed = 1;              // a negative one plays it backwards, from its end
  float fade = 0;               // seconds over which it takes the place of what was playing
  std::optional<float> from{};  // seconds into the clip
};

// Plays the clips of an object's AnimatedMesh. It holds nothing itself, so ask the object for it each time.
// A name that the mesh lacks gives one warning, and changes nothing. See docs/animation.md.
class Animator {
 public:
  Animator(const Animator&) = delete;
  Animator& operator=(const Animator&) = delete;

  // ---- Clips

  // By name, by number as in "0", or "*" for all of them at once. A clip that is already playing goes on from where
  // it is, unless `from` is given. One that does not loop holds its last pose and fires the output OnAnimationEnd.
  bool play(std::string_view clip, const PlayOptions& options = {});

  // Goes back to the saved pose.
  void stop(float fade = 0);

  // Holds the pose, also in the middle of a fade. play() and stop() resume.
  void pause();
  void resume();

  void seek(float seconds);
  void setSpeed(float speed);
  void setLooping(bool loop);

  // Of the clip that was last played. After stop(), the name is empty and the times are 0.
  std::string_view clip() const;
  float time() const;
  float duration() const;

  float speed() const;
  bool looping() const;
  bool paused() const;
  bool playing() const;  // it has a clip that has not ended, and is not paused

  // ---- Morph targets

  // A weight that is set wins over the clips' until it is cleared.
  bool setMorph(std::string_view target, float weight);
  void clearMorph(std::string_view target);
  float morph(std::string_view target) const;

  // ---- The pose, whether it is seen or not. Each of the model's nodes is a bone.

  // A child of the object that follows the bone: attach things to it. It is made when it is first asked for.
  Ref<Node> bone(std::string_view name);

  // In the world. For a name that the mesh lacks, the object's own.
  Mat4 boneMatrix(std::string_view name) const;

  // The smallest box around the mesh as it is posed now. This visits every vertex.
  Aabb worldBounds() const;

 private:
  friend class WorldObject;
  explicit Animator(const WorldObject& object) : object_(object) {}

  const WorldObject& object_;
};

}  // namespace tercet
