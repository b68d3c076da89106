// Particles are only drawn. They touch nothing and take none of the world's random numbers. A pause holds them still.
#pragma once

#include <tercet/frame/particle_style.h>
#include <tercet/reflect/class.h>
#include <tercet/scene/node.h>

namespace tercet {

namespace detail {
class ParticleSync;
}

// What sets one burst apart from others of its style.
struct BurstOptions {
  Vec3 direction{0};  // unless it is zero, the burst is turned so that its style's direction is this
  Vec3 velocity{0};   // added to each particle's own
  float scale = 1;    // of all its sizes, speeds and gravity
  Layers layers = kDefaultLayer;
};

// Throws out `count` particles at a place in the world, with no object to manage.
void burstParticles(World& world, const ParticleStyle& style, Vec3 position, int count,
                    const BurstOptions& options = {});

// Takes away the particles of bursts, trails, and emitters that have stopped or gone. Changing level does too.
void clearParticles(World& world);

// Gives off particles steadily, in bursts, or both. They keep the style that they were born with, follow its scale,
// layers and visibility, and outlive it. An effect of several styles is an emitter with others as its children.
class ParticleEmitter : public Node {
 public:
  explicit ParticleEmitter(ParticleStyle style = {}, float rate = 20);

  const ParticleStyle& style() const { return style_; }
  void setStyle(const ParticleStyle& style);

  // Particles a second while it is emitting, up to 100,000. It may be changed in every tick.
  float rate() const { return rate_; }
  void setRate(float rate);

  // It emits from its spawn, unless this is turned off. Bursts do not depend on it.
  bool emitting() const { return emitting_; }
  void setEmitting(bool emitting);

  // Whether particles move with it after their birth. Otherwise they stay behind, as a trail.
  bool local() const { return local_; }
  void setLocal(bool local);

  // It starts as if it had been emitting for a lifetime already.
  bool prewarm = false;

  // The particles in one burst.
  int burstCount = 20;

  // ---- These reach the emitters among its children too, and theirs

  void start();
  void stop();

  // One burst from where it is now.
  void burst();

  // One burst as if it stood at a place in the world, so that one emitter can serve any number of guns. Unless
  // `direction` is zero, it is also turned so that its style's direction is that.
  void burstAt(Vec3 position, Vec3 direction = Vec3(0));

  static void reflect(Class<ParticleEmitter>& c);

 private:
  friend class detail::ParticleSync;
  void enlist();

  ParticleStyle style_;
  float rate_;
  bool emitting_ = true, local_ = false, enlisted_ = false;
};

}  // namespace tercet
