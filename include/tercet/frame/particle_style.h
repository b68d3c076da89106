#pragma once

#include <tercet/assets/material.h>
#include <tercet/core/color.h>

namespace tercet {

// How particles start, move and look. Each takes its own random share of every range here.
struct ParticleStyle {
  // ---- Birth

  Vec2 lifetime{1, 1};   // the least and the most seconds, up to 600
  Vec2 speed{1, 1};      // the least and the most metres a second
  Vec3 direction = kUp;  // in the emitter's space, of any length
  float spread = 0.4f;   // radians from that direction; kPi is all round
  Vec3 volume{0};        // the size of the space that they are born in, which is centred on the emitter
  bool boxed = false;    // that space is a box and not an ellipsoid

  // ---- Motion

  Vec3 gravity{0};  // metres a second squared, along the world's axes; wind too
  float drag = 0;   // speed falls by a factor of e this many times a second
  float spin = 0;   // the most radians a second, either way; unless it is 0, each starts at an angle of its own

  // ---- Looks

  Vec2 size{0.3f, 0.3f};    // metres across, at birth and at death
  float sizeVariation = 0;  // each is smaller by up to this share
  float stretch = 0;        // it is drawn out over the way that it goes in this many seconds, and does not spin
  Color color{};            // at birth
  Color endColor{};         // at death
  float fadeIn = 0;         // the share of its life in which it appears
  float fadeOut = 0.5f;     // and in which it vanishes
  bool additive = false;    // it adds its colour to the picture, as fire does, and hides nothing
  MaterialPtr material{};   // its colour and colour map multiply the particle's; with no map, that is a soft disc

  bool operator==(const ParticleStyle&) const = default;
};

}  // namespace tercet
