#include <tercet/world/particles.h>

#include <utility>

#include "world/engine_classes.h"
#include "world/particles/particle_sync.h"
#include "world/particles/spray_limits.h"
#include "world/world_state.h"

namespace tercet {
namespace {

detail::ParticleSync& particlesOf(World& world) { return *detail::WorldState::of(world).particles; }

// The turn that takes `from` to `to`; none if either is zero.
Quat turnOfBurst(Vec3 from, Vec3 to) {
  from = detail::withinLimits(from);
  to = detail::withinLimits(to);
  if (glm::length(from) < 1e-12f || glm::length(to) < 1e-12f) return kNoRotation;
  return {glm::normalize(from), glm::normalize(to)};
}

template <class Function>
void forEmitterAndChildren(ParticleEmitter& emitter, const Function& function) {
  function(emitter);
  const detail::SceneGraph& graph = detail::WorldState::of(emitter.world()).graph;
  for (std::uint32_t child = graph.hierarchy.firstChild(detail::SceneGraph::slotOf(emitter)); child != detail::kNone;
       child = graph.hierarchy.nextSibling(child)) {
    if (auto* below = dynamic_cast<ParticleEmitter*>(graph.object(child))) forEmitterAndChildren(*below, function);
  }
}

template <class T>
void declareStyleField(Class<ParticleEmitter>& c, std::string_view name, T ParticleStyle::*field,
                       const MemberOptions& options) {
  c.property(
      name, [field](const ParticleEmitter& emitter) { return emitter.style().*field; },
      [field](ParticleEmitter& emitter, T value) {
        ParticleStyle style = emitter.style();
        style.*field = std::move(value);
        emitter.setStyle(style);
      },
      options);
}

void declareStyle(Class<ParticleEmitter>& c) {
  using Style = ParticleStyle;
  const auto share = [](std::string_view help) { return MemberOptions{.help = help, .min = 0, .max = 1}; };
  declareStyleField(c, "lifetime", &Style::lifetime,
                    {.help = "The least and the most seconds.", .min = 0, .max = detail::kLongestParticleLife});
  declareStyleField(c, "speed", &Style::speed, {.help = "The least and the most metres a second, at birth."});
  declareStyleField(c, "direction", &Style::direction, {.help = "The way that they set off, in its own space."});
  declareStyleField(c, "spread", &Style::spread,
                    {.help = "From that direction to the edge of their cone.", .min = 0, .max = kPi, .angle = true});
  declareStyleField(c, "volume", &Style::volume, {.help = "The size of the space that they are born in.", .min = 0});
  declareStyleField(c, "boxed", &Style::boxed, {.help = "That space is a box and not an ellipsoid."});
  declareStyleField(c, "gravity", &Style::gravity, {.help = "Metres a second squared, along the world's axes."});
  declareStyleField(c, "drag", &Style::drag,
                    {.help = "Speed falls by a factor of e this many times a second.", .min = 0});
  declareStyleField(c, "spin", &Style::spin,
                    {.help = "The most that one turns in a second, either way.", .min = 0, .angle = true});
  declareStyleField(c, "size", &Style::size, {.help = "Metres across, at birth and at death.", .min = 0});
  declareStyleField(c, "sizeVariation", &Style::sizeVariation, share("Each is smaller by up to this share."));
  declareStyleField(c, "stretch", &Style::stretch,
                    {.help = "Each is drawn out over the way that it goes in this many seconds.", .min = 0});
  declareStyleField(c, "color", &Style::color, {.help = "At birth."});
  declareStyleField(c, "endColor", &Style::endColor, {.help = "At death."});
  declareStyleField(c, "fadeIn", &Style::fadeIn, share("The share of its life in which each appears."));
  declareStyleField(c, "fadeOut", &Style::fadeOut, share("The share of its life in which each vanishes."));
  declareStyleField(c, "additive", &Style::additive, {.help = "They add their colour to the picture, as fire does."});
  declareStyleField(c, "material", &Style::material,
                    {.help = "Gives them its colour and colour map; with no map each is a soft disc."});
}

}  // namespace

void burstParticles(World& world, const ParticleStyle& style, Vec3 position, int count, const BurstOptions& options) {
  const Transform pose{position, turnOfBurst(style.direction, options.direction), Vec3(options.scale)};
  particlesOf(world).burst(style, pose.matrix(), count, options.velocity, options.layers);
}

void clearParticles(World& world) { particlesOf(world).clear(); }

ParticleEmitter::ParticleEmitter(ParticleStyle style, float rate) : style_(std::move(style)), rate_(rate) { enlist(); }

void ParticleEmitter::enlist() {
  if (!std::exchange(enlisted_, true)) particlesOf(world()).note(detail::SceneGraph::slotOf(*this));
}

void ParticleEmitter::setStyle(const ParticleStyle& style) {
  if (style_ == style) return;
  style_ = style;
  enlist();
}

void ParticleEmitter::setRate(float rate) {
  if (std::exchange(rate_, rate) != rate) enlist();
}

void ParticleEmitter::setEmitting(bool emitting) {
  if (std::exchange(emitting_, emitting) != emitting) enlist();
}

void ParticleEmitter::setLocal(bool local) {
  if (std::exchange(local_, local) != local) enlist();
}

void ParticleEmitter::start() {
  forEmitterAndChildren(*this, [](ParticleEmitter& emitter) { emitter.setEmitting(true); });
}

void ParticleEmitter::stop() {
  forEmitterAndChildren(*this, [](ParticleEmitter& emitter) { emitter.setEmitting(false); });
}

void ParticleEmitter::burst() {
  forEmitterAndChildren(*this, [](ParticleEmitter& emitter) { particlesOf(emitter.world()).burst(emitter, nullptr); });
}

void ParticleEmitter::burstAt(Vec3 position, Vec3 direction) {
  const Mat4 pose = worldMatrix();
  const Quat turn = turnOfBurst(Mat3(pose) * style_.direction, direction);
  const Mat4 move = Transform{position - turn * Vec3(pose[3]), turn}.matrix();
  forEmitterAndChildren(*this, [&](ParticleEmitter& emitter) { particlesOf(emitter.world()).burst(emitter, &move); });
}

void ParticleEmitter::reflect(Class<ParticleEmitter>& c) {
  using Emitter = ParticleEmitter;
  const MemberOptions rate{.help = "Particles a second.", .min = 0, .max = detail::kHighestParticleRate};
  c.name("particle_emitter").help("Gives off particles steadily, in bursts, or both.");
  c.property("emitting", &Emitter::emitting, &Emitter::setEmitting, {.help = "Whether it emits steadily."});
  c.property("rate", &Emitter::rate, &Emitter::setRate, rate);
  c.property("burstCount", &Emitter::burstCount,
             {.help = "The particles in one burst.", .min = 0, .max = detail::kLargestBurst});
  c.property("prewarm", &Emitter::prewarm, {.help = "It starts as if it had been emitting for a lifetime."});
  c.property("local", &Emitter::local, &Emitter::setLocal, {.help = "Particles move with it after their birth."});
  declareStyle(c);
  c.input("Start", &Emitter::start, {.help = "It and its child emitters begin to emit."});
  c.input("Stop", &Emitter::stop, {.help = "They stop. Their particles live on."});
  c.input("Burst", &Emitter::burst, {.help = "One burst from it, and from each of its child emitters."});
  c.input("BurstAt",
          [](Emitter& emitter, Ref<Spatial> place) {
            if (place) emitter.burstAt(place->worldPosition());
          },
          {.help = "The same, from where that object is."});
  c.input("SetRate", &Emitter::setRate, rate);
}

void detail::addParticleClasses() { listAsBuiltIn<ParticleEmitter>(); }

}  // namespace tercet
