#include "world/packet_writer.h"

#include "effects/shader_family.h"
#include "world/effect_values.h"
#include "world/hud/hud_sync.h"
#include "world/particles/particle_sync.h"

namespace tercet::detail {

void PacketWriter::askSemantics() { writeSemantics(state_, asked_); }

void PacketWriter::write(Packet& packet) {
  packet.tick = state_.tick;
  packet.tickSeconds = state_.tickSeconds;
  packet.effects.semantics.swap(asked_.semantics);
  asked_.semantics.clear();
  writeObjectValues(state_, packet.effects);
  writeLines(packet);
  writeLabels(packet);
  writeStage(packet);
  state_.hud->write(packet);
  state_.lights.write(packet.lights);
  state_.particles->write(packet.particles);
  state_.animators.write(packet.animation);
  state_.looks.writeChanged(packet.looks);
  writeStates(packet);
  writeMotion(packet);
}

void PacketWriter::writeBetweenTicks(Packet& packet) {
  packet.tick = state_.tick;
  packet.tickSeconds = state_.tickSeconds;
  packet.betweenTicks = true;
  writeObjectValues(state_, packet.effects);

  // A copy, since a camera that replaces another inherits what the cameras last wrote.
  Cameras(state_.cameras).write(state_.world.camera(), state_.stage.cameras);
  state_.atmosphere.write(state_.stage.atmosphere);
  packet.stage = state_.stage;

  state_.hud->write(packet);
  state_.lights.writeBetweenTicks(packet.lights);
  state_.particles->release(state_.graph.doomedSlots());
  state_.particles->write(packet.particles);
  state_.animators.writeBetweenTicks(packet.animation);
  state_.looks.writeChanged(packet.looks);
  writeStates(packet);
  hideDoomed(packet);
  writeStillPoses(packet);
}

void PacketWriter::hideDoomed(Packet& packet) {
  const SceneGraph& graph = state_.graph;
  std::erase_if(packet.states, [&](const StateRecord& record) { return graph.doomed(record.slot()); });
  for (const std::uint32_t slot : graph.doomedSlots()) {
    const std::uint32_t flags = StateRecord::kHidden | (graph.transforms.spawnedNow(slot) ? StateRecord::kSpawned : 0u);
    packet.states.push_back({slot | flags, graph.hierarchy.parent(slot), kNone, graph.layers[slot]});
  }
}

void PacketWriter::writeStillPoses(Packet& packet) {
  const Transforms& transforms = state_.graph.transforms;
  for (const Transforms::Rescaled& rescaled : transforms.rescaled()) {
    packet.scales.push_back(
        {rescaled.slot, static_cast<std::uint32_t>(state_.tick), {.value = transforms.scale(rescaled.slot)}});
  }
  for (const std::uint32_t slot : transforms.changed())
    packet.poses.push_back({transforms.pose(slot).position, slot | PoseRecord::kCut, transforms.pose(slot).rotation});
}

void PacketWriter::writeStage(Packet& packet) {
  Stage& stage = state_.stage;
  state_.cameras.write(state_.world.camera(), stage.cameras);
  state_.atmosphere.write(stage.atmosphere);
  stage.background = background_.advance(stage.background.value);
  packet.stage = stage;
}

void PacketWriter::writeStates(Packet& packet) {
  SceneGraph& graph = state_.graph;
  if (packet.states.capacity() < graph.changedStates().size())
    packet.states.reserve(graph.changedStates().size() * 5 / 4);
  const std::span<const std::uint32_t> changed = graph.changedStates();
  for (std::size_t i = 0; i < changed.size(); ++i) {
    graph.prefetchAhead(changed, i);
    const std::uint32_t slot = changed[i];
    const Spatial* object = graph.object(slot);
    if (!object) {
      packet.states.push_back({slot, kNone, kNone, kParentLayers});
      continue;
    }
    const std::uint32_t renderer = graph.entry(slot).renderer;
    const std::uint32_t look = graph.renderers[renderer].mesh ? renderer : kNone;
    if (look != kNone && graph.renderers.announce(look))
      packet.looks.push_back({look, state_.looks.make(graph.renderers[look])});
    const std::uint32_t flags = (object->visible() ? 0u : StateRecord::kHidden) |
                                (graph.transforms.spawnedNow(slot) ? StateRecord::kSpawned : 0u);
    packet.states.push_back({slot | flags, graph.hierarchy.parent(slot), look, graph.layers[slot]});
  }
}

void PacketWriter::writeMotion(Packet& packet) {
  Transforms& transforms = state_.graph.transforms;
  const Bodies& bodies = state_.bodies;
  packet.velocities.resize(bodies.all().size());
  VelocityRecord* velocity = packet.velocities.data();
  const float seconds = state_.tickSeconds;
  for (const Bodies::Body& body : bodies.all()) {
    transforms.note(body.slot, Transforms::kHasVelocity);
    velocity->slot = body.slot;
    velocity->linear = body.motion.velocity * seconds;
    velocity++->angular = body.motion.angularVelocity * seconds;
  }
  for (const auto& [slot, swing] : state_.rigidBodies.moved()) {
    if (!state_.graph.alive(slot) || !bodies.held(slot)) continue;
    transforms.note(slot, Transforms::kHasVelocity);
    const Motion now = bodies.motion(slot);  // a hook may have changed it since the step
    packet.velocities.push_back(
        {slot, (now.velocity + swing) * state_.tickSeconds, now.angularVelocity * state_.tickSeconds});
  }

  for (const auto& [slot, before] : transforms.rescaled()) {
    const Transforms::Pose& pose = transforms.pose(slot);
    const Vec3 scale = transforms.scale(slot), step = pose.changes & Transforms::kCut ? Vec3(0) : scale - before;
    packet.scales.push_back({slot,
                             static_cast<std::uint32_t>(state_.tick),
                             {scale, step, (Transforms::changesOf(pose) & Transforms::kScaleSteady) != 0}});
  }

  transforms.takeRecords(packet.poses);
  const std::size_t recorded = packet.poses.size(), count = transforms.changed().size();
  const std::span<const std::uint32_t> rest =
      sorter_.sorted(transforms.changed().subspan(recorded), state_.graph.slotCount());
  if (packet.poses.capacity() < count) packet.poses.reserve(count * 5 / 4);
  packet.poses.resize(count);
  jobs_.forRanges(rest.size(), [&](std::size_t begin, std::size_t end) {
    constexpr std::size_t kAhead = 32;
    PoseRecord* const records = packet.poses.data() + recorded;
    for (std::size_t i = begin; i < end; ++i) {
      if (i + kAhead < end) transforms.prefetch(rest[i + kAhead]);
      transforms.record(rest[i], records[i]);
    }
  });
}

void PacketWriter::writeLines(Packet& packet) {
  std::vector<DebugLines::Line>& lines = state_.debugLines.lines_;
  if (lines.empty()) return;
  if (!state_.stage.lineShader) state_.stage.lineShader = ShaderFamily::of(*state_.effects.unlit()).shader(0).value();
  for (DebugLines::Line& line : lines) {
    packet.lines.insert(packet.lines.end(), {{line.from, line.color}, {line.to, line.color}});
    line.secondsLeft -= state_.tickSeconds;
  }
  std::erase_if(lines, [&](const DebugLines::Line& line) { return !(line.secondsLeft > state_.tickSeconds / 2); });
}

void PacketWriter::writeLabels(Packet& packet) {
  std::vector<DebugLines::Label>& labels = state_.debugLines.labels_;
  std::string& text = state_.debugLines.labelText_;
  packet.labelText.assign(text.begin(), text.end());
  text.clear();
  const auto ended = [&](const DebugLines::Label& label) { return !(label.secondsLeft > state_.tickSeconds / 2); };
  const char* next = packet.labelText.data();
  for (DebugLines::Label& label : labels) {
    packet.labels.push_back({label.position, label.color, label.length});
    label.secondsLeft -= state_.tickSeconds;
    if (!ended(label)) text.append(next, label.length);
    next += label.length;
  }
  std::erase_if(labels, ended);
}

}  // namespace tercet::detail
