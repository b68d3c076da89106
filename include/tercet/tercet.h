// All of Tercet.
#pragma once

#include <tercet/app/app.h>
#include <tercet/app/engine.h>
#include <tercet/entities/camera_rigs.h>
#include <tercet/entities/character.h>
#include <tercet/entities/doors.h>
#include <tercet/entities/logic.h>
#include <tercet/entities/mover.h>
#include <tercet/entities/player.h>
#include <tercet/entities/prop.h>
#include <tercet/entities/spawner.h>
#include <tercet/entities/switch.h>
#include <tercet/entities/trigger.h>
#include <tercet/entities/volumetric_light.h>
#include <tercet/levels/level.h>
#include <tercet/levels/prefab.h>
#include <tercet/levels/reference.h>
#include <tercet/levels/saved_game.h>
#include <tercet/world/actions.h>
#include <tercet/world/audio.h>
#include <tercet/world/hud.h>
#include <tercet/world/joints.h>
#include <tercet/world/lights.h>
#include <tercet/world/particles.h>
#include <tercet/world/tweens.h>
#include <tercet/world/world.h>
