#pragma once

#include <tercet/world/world.h>

namespace tercet::test {

// So many triangles around the origin, and larger for each one more.
MeshData trianglesOf(int count);
std::string tmeshOf(int triangles);

// A steady tone in a WAV file.
std::string wavOf(int milliseconds);

// It has a clip, "nod", of three ticks.
MeshPtr noddingMesh(World& world);

}  // namespace tercet::test
