#pragma once

#include <tercet/tercet.h>

// Fills an empty world with the game. The program and the test both start here.
void setUp(tercet::World& world);
