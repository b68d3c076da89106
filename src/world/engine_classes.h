#pragma once

namespace tercet::detail {

// Calling it makes the linker keep the declarations of Spatial, WorldObject and the rest.
void addEngineClasses();
void addAudioClasses();
void addHudClasses();
void addParticleClasses();
void addTweenClasses();

}  // namespace tercet::detail
