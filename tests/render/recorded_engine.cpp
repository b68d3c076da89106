#include "render/recorded_engine.h"

#include <cstring>
#include <map>

#include "gpu/null_device.h"
#include "render/renderer.h"
#include "world/simulation.h"

namespace tercet::test {

using namespace detail::gpu;

class RecordingDevice : public NullDevice {
 public:
  RecordedFrame frame;
  std::map<BufferId, std::vector<std::byte>> buffers;
  std::size_t otherResources = 0;

  BufferId createBuffer(BufferUse use, std::size_t bytes) override {
    const BufferId id = NullDevice::createBuffer(use, bytes);
    buffers[id].resize(bytes);
    return id;
  }
  void write(BufferId buffer, std::size_t offset, std::span<const std::byte> bytes) override {
    std::memcpy(at(buffer, offset, bytes.size()), bytes.data(), bytes.size());
  }
  void copy(BufferId from, BufferId to, std::size_t bytes) override { write(to, 0, {at(from, 0, bytes), bytes}); }
  void destroy(BufferId buffer) override { buffers.erase(buffer); }
  using NullDevice::createTexture;
  TextureId createTexture(const TextureDesc& desc) override {
    return ++otherResources, NullDevice::createTexture(desc);
  }
  using NullDevice::copy;
  using NullDevice::write;
  void destroy(TextureId) override { --otherResources; }
  Result<ProgramId> createProgram(const detail::ShaderCode& code) override {
    return ++otherResources, NullDevice::createProgram(code);
  }
  void destroy(ProgramId) override { --otherResources; }

  void beginFrame(const FrameDesc& desc) override {
    frame = {};
    frame.background = desc.background;
  }
  void beginPass(const PassDesc&, std::span<const DrawCommand> commands) override {
    commands_.assign(commands.begin(), commands.end());
  }
  void bindInstances(BufferId numbers) override { numbers_ = numbers; }
  void bindBuffer(std::uint32_t slot, BufferId buffer) override {
    if (slot == detail::kInstanceBufferSlot) table_ = buffer;
  }
  void bindPipeline(const Pipeline& pipeline) override { pipeline_ = pipeline; }
  void bindConstants(std::uint32_t slot, BufferId buffer) override {
    if (slot == detail::kMaterialConstantsSlot) material_ = registersOf(buffer);
    if (slot != detail::kFrameConstantsSlot) return;
    frame.viewProjection = read<Mat4>(buffer, 0);
    frame.eye = read<Vec4>(buffer, 4);
  }
  void draw(std::uint32_t firstCommand, std::uint32_t count) override {
    ++frame.drawCalls;
    for (const DrawCommand& command : std::span(commands_).subspan(firstCommand, count)) {
      for (std::uint32_t i = 0; i < command.instanceCount; ++i) {
        const auto rows = read<glm::mat3x4>(table_, read<std::uint32_t>(numbers_, command.firstInstance + i));
        frame.instances.push_back(
            {glm::transpose(Mat4(rows)), command.indexCount, pipeline_.mirrored, pipeline_.states, material_});
      }
    }
  }

 private:
  std::byte* at(BufferId buffer, std::size_t offset, std::size_t size) {
    if (offset + size > buffers.at(buffer).size()) fail("the renderer went past the end of a buffer");
    return buffers.at(buffer).data() + offset;
  }
  template <class T>
  T read(BufferId buffer, std::size_t index) {
    T value;
    std::memcpy(static_cast<void*>(&value), at(buffer, index * sizeof(T), sizeof(T)), sizeof(T));
    return value;
  }
  std::shared_ptr<const std::vector<Vec4>> registersOf(BufferId buffer) {
    const auto registers = std::make_shared<std::vector<Vec4>>();
    while (buffers.contains(buffer) && (registers->size() + 1) * sizeof(Vec4) <= buffers.at(buffer).size())
      registers->push_back(read<Vec4>(buffer, registers->size()));
    return registers;
  }

  std::vector<DrawCommand> commands_;
  BufferId numbers_{}, table_{};
  Pipeline pipeline_;
  std::shared_ptr<const std::vector<Vec4>> material_;
};

struct RecordedEngine::Parts {
  Parts(double tickRate, int threads) : jobs(threads), simulation({.tickRate = tickRate}, jobs, packets, returns) {}

  detail::Jobs jobs;
  detail::PacketMailbox packets;
  detail::ReturnMailbox returns;
  RecordingDevice device;
  detail::Renderer renderer{device, jobs};
  detail::Simulation simulation;
};

RecordedEngine::RecordedEngine(double tickRate, int threads) : parts_(std::make_unique<Parts>(tickRate, threads)) {}
RecordedEngine::~RecordedEngine() = default;

World& RecordedEngine::world() { return parts_->simulation.world(); }

void RecordedEngine::send(const InputEvent& event) { parts_->returns.send(event); }

void RecordedEngine::tick(int count) {
  for (int i = 0; i < count; ++i) parts_->simulation.tick();
}

RecordedFrame RecordedEngine::draw(float ticksSince) {
  if (const detail::Packet* packet = parts_->packets.take()) parts_->renderer.apply(*packet);
  const FrameStats stats = parts_->renderer.draw(ticksSince, 100, 100);
  parts_->device.frame.stats = stats;
  return parts_->device.frame;
}

Ref<WorldObject> RecordedEngine::spawnBox(Vec3 position) {
  const Ref<WorldObject> box = world().spawn();
  box->setMesh(world().meshes().box());
  box->setPosition(position);
  return box;
}

std::size_t RecordedEngine::resourceCount() const {
  return parts_->device.buffers.size() + parts_->device.otherResources;
}

}  // namespace tercet::test
