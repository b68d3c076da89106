#pragma once

#include <tercet/reflect/class.h>

namespace tercet::detail {

// A class that is listed as built in gives way to a game's class of the same name.
template <class... T>
void listAsBuiltIn() {
  (static_cast<void>(&Listed<T, &T::reflect, true>::entry), ...);
}

// Calling it makes the linker keep the declarations of Spatial, WorldObject and the rest.
void addEngineClasses();
void addAudioClasses();
void addHudClasses();
void addParticleClasses();
void addTweenClasses();

}  // namespace tercet::detail
