#include "render/renderer.h"

#include <algorithm>

namespace tercet::detail {
namespace {

// TercetFrame in tercet.hlsli.
struct FrameConstants {
  Mat4 viewProjection;
  Vec4 eye, toSun, sun, ambient, clock;
};

}  // namespace

Renderer::Renderer(gpu::Device& device, Jobs& jobs)
    : device_(device),
      looks_(device),
      lines_(device, looks_),
      instances_(device),
      culler_(scene_, instances_, jobs),
      graph_(device, looks_, instances_),
      frameConstants_(device, gpu::BufferUse::Constants) {}

void Renderer::apply(const Packet& packet) {
  for (const LookRecord& record : packet.looks) looks_.apply(record);
  scene_.apply(packet, instances_.nextSerial());
  lineBytes_ += lines_.apply(packet);
  stage_ = packet.stage;
  tick_ = packet.tick;
  tickSeconds_ = packet.tickSeconds;
}

const FrameStats& Renderer::draw(float ticksSince, int width, int height) {
  const Clock::time_point start = Clock::now();
  const GraphicsSettings& settings = stage_.graphics;
  const float phase = settings.smoothing == Smoothing::Interpolate ? std::clamp(ticksSince - 1, -kMaxPhase, 0.0f)
                                                                   : std::clamp(ticksSince, 0.0f, kMaxPhase);
  const View view = viewAt(phase, static_cast<float>(width) / static_cast<float>(height));

  if (instances_.beginFrame(stats_.visibleObjects)) scene_.forgetInstances();
  culler_.cull(view, list_);
  stats_ = {.frames = stats_.frames + 1, .tick = tick_, .visibleObjects = list_.size()};

  const std::uint32_t lineInstance = instances_.addPassing(lines_.part() ? 1 : 0);
  if (lines_.part()) *instances_.passing(lineInstance) = Affine::identity();
  graph_.build(list_, settings.clusterOrder, lines_.part(), lineInstance);

  stats_.bytesSent = looks_.collect() + std::exchange(lineBytes_, 0) + instances_.upload() + sendFrameConstants(view);
  const Color background = Color::from(glm::max(stage_.background.at(phase, settings.smoothing), 0.0f));
  graph_.submit({width, height, samples(), settings.gamma, background}, frameConstants_.id(), stats_);
  stats_.milliseconds = std::chrono::duration<float, std::milli>(Clock::now() - start).count();
  device_.endFrame();
  return stats_;
}

View Renderer::viewAt(float phase, float aspect) const {
  const Affine pose = culler_.worldPose(stage_.camera, phase);
  const Vec3 position = pose.point(Vec3(0));
  const Quat rotation = lookRotation(pose.direction(kForward), pose.direction(kUp));

  Lens lens = stage_.lens;
  const float zoom = stage_.zoom.at(phase, stage_.graphics.smoothing);
  if (zoom > 0 && (lens.orthographic || zoom < kPi)) lens.zoom = zoom;
  return {.viewProjection = lens.matrix(aspect) * viewMatrix(position, rotation),
          .position = position,
          .forward = rotation * kForward,
          .layers = stage_.cameraLayers,
          .phase = phase,
          .needsAllDepths = stage_.graphics.clusterOrder == ClusterOrder::FrontToBack};
}

std::size_t Renderer::sendFrameConstants(const View& view) {
  const double time = (static_cast<double>(tick_) + view.phase) * tickSeconds_;
  const FrameConstants constants{.viewProjection = view.viewProjection,
                                 .eye = stage_.lens.orthographic ? Vec4(-view.forward, 0) : Vec4(view.position, 1),
                                 .toSun = Vec4(stage_.toSun, 0),
                                 .sun = stage_.sun.rgba(),
                                 .ambient = stage_.ambient.rgba(),
                                 .clock = Vec4(time, 0, 0, 0)};
  return frameConstants_.write(0, std::as_bytes(std::span(&constants, 1)));
}

int Renderer::samples() const {
  const Antialiasing wanted = stage_.graphics.antialiasing;
  return wanted == Antialiasing::On || (wanted == Antialiasing::Automatic && !device_.isSoftware()) ? 4 : 1;
}

}  // namespace tercet::detail
