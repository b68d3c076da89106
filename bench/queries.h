#pragma once

#include <tercet/tercet.h>

#include "harness.h"

// The workloads `broadphase` and `rays`.
void runQueries(tercet::Lockstep& game, const bench::Options& options);

inline tercet::Vec3 vec(bench::Vec3 v) { return {v.x, v.y, v.z}; }
