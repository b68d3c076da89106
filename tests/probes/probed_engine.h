#pragma once

#include <tercet/world/world.h>

#include <map>

#include "gpu/null_device.h"
#include "render/renderer.h"
#include "world/simulation.h"

namespace tercet::test {

// Keeps the lines of the last draw that had any, and counts what is made.
class WatchedDevice : public detail::gpu::NullDevice {
 public:
  std::vector<detail::LineVertex> lines;
  int programs = 0, programsInFrames = 0, passes = 0;

  using NullDevice::write;
  void write(detail::gpu::BufferId buffer, std::size_t, std::span<const std::byte> bytes) override {
    written_[buffer].assign(bytes.begin(), bytes.end());
  }
  Result<detail::gpu::ProgramId> createProgram(const detail::ShaderCode& code) override {
    ++programs;
    programsInFrames += inFrame_ ? 1 : 0;
    return NullDevice::createProgram(code);
  }
  void beginFrame(const detail::gpu::FrameDesc&) override {
    inFrame_ = true;
    passes = 0;
    lines.clear();
  }
  void endPass() override { ++passes; }
  void endFrame() override { inFrame_ = false; }
  void bindPipeline(const detail::gpu::Pipeline& pipeline) override { topology_ = pipeline.topology; }
  void bindGeometry(detail::gpu::BufferId vertices, detail::gpu::BufferId) override {
    if (topology_ != Topology::Lines) return;
    const std::vector<std::byte>& bytes = written_[vertices];
    lines.resize(bytes.size() / sizeof(detail::LineVertex));
    std::ranges::copy(bytes, std::as_writable_bytes(std::span(lines)).begin());
  }

 private:
  std::map<detail::gpu::BufferId, std::vector<std::byte>> written_;
  Topology topology_ = Topology::Triangles;
  bool inFrame_ = false;
};

// The real simulation and renderer on one thread, with the test in the debugger's place.
struct ProbedEngine {
  explicit ProbedEngine(detail::gpu::Device& device, int side = 100)
      : size(side), renderer(device, jobs, &returns.reports) {
    returns.send(InputEvent::resize(side, side));
  }

  Ref<WorldObject> spawnBox(Vec3 position, std::string_view name = {}) {
    const Ref<WorldObject> box = world.spawn(name);
    box->setMesh(world.meshes().box());
    box->setPosition(position);
    return box;
  }

  // A tick and its frame. What was reported is then in `reports`.
  const FrameStats& step(const detail::UiFrame& ui = {}) {
    simulation.tick();
    renderer.apply(*packets.take());
    const FrameStats& stats = renderer.draw(0, size.x, size.y, ui);
    returns.reports.collect(reports);
    return stats;
  }

  void ask(const detail::ReportRequest& request) { returns.reports.ask(request); }

  detail::BatchReport survey() {
    ask({.batches = ++questions});
    step();
    return reports.batches.value();
  }

  glm::ivec2 size;
  detail::Jobs jobs{1};
  detail::PacketMailbox packets;
  detail::ReturnMailbox returns;
  detail::Simulation simulation{{}, jobs, packets, returns};
  World& world = simulation.world();
  detail::Renderer renderer;
  detail::Reports reports;
  std::uint32_t questions = 0;
};

}  // namespace tercet::test
