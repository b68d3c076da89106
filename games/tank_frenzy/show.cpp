#include "show.h"

namespace frenzy {
namespace {

// The emitters are in effects.json.
void burst(World& world, std::string_view emitter, Vec3 at, Vec3 direction = Vec3(0)) {
  if (const auto found = world.find<ParticleEmitter>(emitter)) found->burstAt(at, direction);
}

void playVaried(World& world, std::string_view file, Vec3 at, float reach) {
  const float pitch = world.random().between(0.9f, 1.1f);
  world.audio().play(file, at, {.pitch = pitch, .nearDistance = 14, .farDistance = reach});
}

}  // namespace

void showShot(World& world, Vec3 muzzle, Vec3 direction) {
  burst(world, "muzzle_flash", muzzle, direction);
  playVaried(world, "sounds/shot.ogg", muzzle, 130);
}

void showImpact(World& world, const Hit& hit, bool onArmour) {
  burst(world, "impact", hit.point, hit.normal);
  playVaried(world, onArmour ? "sounds/hit.ogg" : "sounds/impact.ogg", hit.point, 100);
}

void showExplosion(World& world, Vec3 at) {
  burst(world, "explosion", at);
  playVaried(world, "sounds/explosion.ogg", at, 200);
}

void showPickup(World& world, Vec3 at) {
  burst(world, "sparkle", at);
  world.audio().play("sounds/pickup.ogg");
}

void announce(World& world, std::string_view text) {
  if (const auto last = world.find("announcement")) last->destroy();
  const auto label = world.hud().text(text, {.offset = {0, -190}, .name = "announcement"},
                                      {.size = 52, .color = Color::srgb(0xffd257), .bold = true, .outline = 3});
  world.tween(label, "opacity", 0.0f, 0.6f, {.delay = 1.6f});
  world.after(2.3f, label, "Kill");
}

}  // namespace frenzy
