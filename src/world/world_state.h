#pragma once

#include <tercet/world/world.h>

#include "frame/stage.h"
#include "reflect/event_queue.h"
#include "scene/scene_graph.h"
#include "world/animation/animators.h"
#include "world/assets/asset_updates.h"
#include "world/atmosphere/atmosphere_sync.h"
#include "world/bodies.h"
#include "world/cameras.h"
#include "world/collision/contact_tracker.h"
#include "world/lights/light_sync.h"
#include "world/look_maker.h"
#include "world/outside.h"
#include "world/physics/rigid_bodies.h"
#include "world/tick_functions.h"

namespace tercet::detail {

class ActionTable;
class AudioSync;
class HudSync;
class Interlude;
class PacketMailbox;
class ParticleSync;
class Schedule;

struct WorldConfig {
  double tickRate = 60;
  std::uint64_t seed = 1;
  std::filesystem::path assetRoot{};
  ModelImporter importer{};
  WindowSettings window{};
  bool traceIo = false;
};

enum class PlayMode : std::uint8_t {
  Live,
  Replay,  // from a log, so it writes no files
  Rewind,  // and is neither seen nor heard
};

// What a World is the face of.
struct WorldState {
  explicit WorldState(WorldConfig config);
  ~WorldState();

  static WorldState& of(World& world) { return world.state_; }

  World world{*this, events};
  double tickRate;
  float tickSeconds;
  std::uint64_t tick = 0;
  Random random;
  bool quitting = false;
  PlayMode mode = PlayMode::Live;
  Outside outside;

  AssetRoot assetRoot;
  MeshManager meshes;
  MaterialManager materials;
  EffectManager effects;

  SceneGraph graph;
  EventQueue events;
  Bodies bodies;
  ColliderSync colliders{graph};
  RigidBodies rigidBodies{*this};
  ContactTracker contacts{colliders, rigidBodies};
  Collision collision{colliders};
  Physics physics{rigidBodies};
  LookMaker looks{graph.renderers, effects};
  AssetUpdates assetUpdates{*this};
  Animators animators{*this};
  LightSync lights{*this};
  AtmosphereSync atmosphere{*this};
  Cameras cameras{looks};
  TickFunctions tickFunctions{&graph.origins};
  Input input;
  DebugLines debugLines;
  std::unique_ptr<ActionTable> actions;
  std::unique_ptr<AudioSync> audio;
  std::unique_ptr<HudSync> hud;
  std::unique_ptr<ParticleSync> particles;
  std::unique_ptr<Schedule> schedule;

  Stage stage;  // the steps of its changing values are filled in as it is sent
  TickStats tickStats;
  FrameStats frameStats;
  Interlude* interlude = nullptr;          // null in a world that never ticks
  const PacketMailbox* packets = nullptr;  // for the debugger to measure
};

}  // namespace tercet::detail
