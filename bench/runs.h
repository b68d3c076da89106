#pragma once

#include "stage.h"

// Each runs one workload of its family, prints the result and ends the program.

// `static`, `swarm`, `mixed`, `hierarchy` and `churn`.
void runBasic(tercet::Lockstep& game, const bench::Options& options);

// `shuffled`, `flight`, `crowd`, `variety` and `driven`.
void runHarder(tercet::Lockstep& game, const bench::Options& options);

// `broadphase` and `rays`.
void runQueries(tercet::Lockstep& game, const bench::Options& options);
