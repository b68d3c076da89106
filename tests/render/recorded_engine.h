#pragma once

#include <tercet/world/world.h>

#include <memory>
#include <vector>

namespace tercet::test {

// One instance of one draw, as a device would see it.
struct DrawnInstance {
  Mat4 world;
  std::uint32_t indexCount;
  bool mirrored;
  RenderState states;
  std::shared_ptr<const std::vector<Vec4>> material;  // its constants

  Vec3 position() const { return world[3]; }
};

struct RecordedFrame {
  std::vector<DrawnInstance> instances;  // in the order of drawing
  Mat4 viewProjection;
  Vec3 eye;
  Color background;
  FrameStats stats;
  std::size_t drawCalls = 0;
};

// The real simulation and renderer, over a device that reads each frame back from the buffers that it was sent.
// draw() may have a thread of its own.
class RecordedEngine {
 public:
  explicit RecordedEngine(double tickRate = 60, int threads = 1);
  ~RecordedEngine();

  World& world();
  void send(const InputEvent& event);
  void tick(int count = 1);
  RecordedFrame draw(float ticksSince = 0);

  // A unit box.
  Ref<WorldObject> spawnBox(Vec3 position);

  // The buffers, textures and programs that the device holds.
  std::size_t resourceCount() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace tercet::test
