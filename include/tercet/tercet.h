// All of Tercet.
#pragma once

#include <tercet/app/app.h>
#include <tercet/app/engine.h>
#include <tercet/entities/camera_rigs.h>
#include <tercet/world/world.h>
