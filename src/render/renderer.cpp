#include "render/renderer.h"

#include <algorithm>

namespace tercet::detail {
namespace {

// TercetFrame in tercet.hlsli.
struct FrameConstants {
  Mat4 viewProjection;
  Vec4 eye, toSun, sun, ambient, clock;
};

// Viewports that meet share their edge exactly.
gpu::Area areaOf(const Viewport& viewport, glm::ivec2 size) {
  const glm::ivec2 first = glm::min(glm::ivec2(glm::round(viewport.position * Vec2(size))), size - 1);
  const glm::ivec2 end =
      glm::clamp(glm::ivec2(glm::round((viewport.position + viewport.size) * Vec2(size))), first + 1, size);
  return {first.x, first.y, end.x - first.x, end.y - first.y};
}

DetailScale detailScale(const View& view, float pixels) {
  const float share = std::max(pixels, 0.0f) / static_cast<float>(view.area.height);
  if (view.lens.orthographic) return {view.position, share * view.lens.zoom, 0};
  return {view.position, 0, share * 2 * std::tan(view.lens.zoom / 2)};
}

}  // namespace

Renderer::Renderer(gpu::Device& device, Jobs& jobs, ReportMailbox* reports)
    : device_(device),
      reports_(reports),
      painter_(device_),
      ui_(device_),
      looks_(device_),
      lines_(device_, looks_),
      instances_(device_),
      poser_(device_, looks_, scene_, instances_, jobs),
      culler_(scene_, instances_, poser_, jobs),
      lighting_(device_, scene_, culler_),
      atmosphere_(device_, looks_),
      graph_(device_, looks_, instances_),
      frameConstants_(device_, gpu::BufferUse::Constants),
      semantics_(device_) {}

void Renderer::apply(const Packet& packet) {
  timer_.start(asked());
  looks_.apply(packet);
  scene_.apply(packet, instances_.nextSerial());
  poser_.apply(packet);
  lighting_.apply(packet);
  scene_.settle();
  particles_.apply(packet);
  atmosphere_.apply(packet);
  lineBytes_ += lines_.apply(packet);
  labels_.apply(packet);
  hud_.apply(packet);
  screen_.apply(packet.stage);
  packet.doneWith(packet.states);
  stage_ = packet.stage;
  tick_ = packet.tick;
  tickSeconds_ = packet.tickSeconds;
  timer_.lap(TimedStage::Apply);
}

const FrameStats& Renderer::draw(float ticksSince, int width, int height, const UiFrame& ui) {
  const Clock::time_point start = Clock::now();
  timer_.start(asked());
  const GraphicsSettings& settings = stage_.graphics;
  if (stage_.paused) ticksSince = latestTickShownAt();
  const float phase = settings.smoothing == Smoothing::Interpolate ? std::clamp(ticksSince - 1, -kMaxPhase, 0.0f)
                                                                   : std::clamp(ticksSince, 0.0f, kMaxPhase);
  if (instances_.beginFrame(std::exchange(culledObjects_, 0))) scene_.forgetInstances();
  stats_ = {.frames = stats_.frames + 1, .tick = tick_};
  hud_.prepare({width, height}, ui);
  prepareOverlays(ui);

  const gpu::FrameDesc frame = frameDesc(phase, width, height);
  device_.beginFrame(frame);
  semantics_.beginFrame(secondsAt(phase), settings.gamma);
  timer_.lap(TimedStage::Submit);
  pictureClear_ = true;
  drawCameras(ui, phase, frame);
  hud_.paintLast(stats_);
  stats_.bytesSent += looks_.collect() + std::exchange(lineBytes_, 0);
  stats_.milliseconds = std::chrono::duration<float, std::milli>(Clock::now() - start).count();
  ui_.paint(ui, {width, height}, painter_);
  timer_.lap(TimedStage::Overlay);
  if (reporter_) reporter_->endFrame([this] { return measureMemory(); });
  timer_.lap(TimedStage::Debugger);
  device_.endFrame();
  timer_.lap(TimedStage::Present);
  if (reports_) reports_->send({TimedRun::Kind::Frame, stats_.frames, stats_.bytesSent, stats_.visibleObjects}, timer_);
  return stats_;
}

// Whatever they need is made here, before the device starts the frame.
void Renderer::prepareOverlays(const UiFrame& ui) {
  if (!asked()) {
    reporter_.reset();
  } else {
    if (!reporter_) reporter_ = std::make_unique<Reporter>(*reports_, scene_, culler_);
    reporter_->beginFrame(tick_);
  }
  if (ui.open() || !labels_.empty() || (reporter_ && reporter_->drawsLines())) painter_.prepare();
  ui_.setAtlas(ui.atlas);
  timer_.lap(TimedStage::Overlay);
}

// The debugger shrinks the game's picture to make room, and its free camera takes the place of all on the screen.
void Renderer::drawCameras(const UiFrame& ui, float phase, const gpu::FrameDesc& frame) {
  const auto drawFrom = [&](const StageCamera& camera, const Affine& pose) {
    const View view = viewOf(camera, pose, camera.target ? camera.viewport : ui.place(camera.viewport), phase, frame);
    const bool isMain = !camera.target && pictureClear_;
    drawCamera(camera, view, passOf(camera, view, frame), isMain);
    if (camera.target) return;
    hud_.paintOver(camera.slot, view, stats_);
    drawOverCamera(view, isMain, frame.height);
  };
  for (const StageCamera& camera : stage_.cameras) {
    if (camera.target || !ui.camera) drawFrom(camera, culler_.worldPose(camera.slot, phase));
  }
  if (ui.camera && !stage_.cameras.empty()) {
    drawFrom({.slot = kNone, .lens = ui.camera->lens},
             Affine::fromPose(Float4(ui.camera->position, 0), Float4(ui.camera->rotation)));
  }
}

gpu::FrameDesc Renderer::frameDesc(float phase, int width, int height) const {
  const GraphicsSettings& settings = stage_.graphics;
  const bool fast = !device_.isSoftware();
  const bool smooth =
      settings.antialiasing == Antialiasing::On || (settings.antialiasing == Antialiasing::Automatic && fast);
  return {.width = width,
          .height = height,
          .samples = smooth ? 4 : 1,
          .srgb = settings.gamma,
          .background = Color::from(glm::max(stage_.background.at(phase, settings.smoothing), 0.0f)),
          .anisotropy = settings.anisotropy > 0 ? settings.anisotropy
                        : fast                  ? 8
                                                : 1};
}

View Renderer::viewOf(const StageCamera& camera, const Affine& pose, const Viewport& viewport, float phase,
                      const gpu::FrameDesc& frame) const {
  const Image* target = camera.target.get();
  View view{.position = pose.origin(),
            .rotation = lookRotation(pose.direction(kForward), pose.direction(kUp)),
            .lens = camera.lens,
            .area = areaOf(viewport,
                           target ? glm::ivec2(target->width, target->height) : glm::ivec2(frame.width, frame.height)),
            .layers = camera.layers,
            .phase = phase,
            .needsAllDepths = stage_.graphics.clusterOrder == ClusterOrder::FrontToBack};
  const float zoom = camera.zoom.at(phase, stage_.graphics.smoothing);
  if (zoom > 0 && (view.lens.orthographic || zoom < kPi)) view.lens.zoom = zoom;
  view.viewProjection = view.lens.matrix(view.aspect()) * viewMatrix(view.position, view.rotation);
  view.forward = view.rotation * kForward;
  view.detail = detailScale(view, stage_.graphics.detailError);
  return view;
}

gpu::PassDesc Renderer::passOf(const StageCamera& camera, const View& view, const gpu::FrameDesc& frame) {
  gpu::PassDesc pass{.area = view.area};
  if (camera.target) pass.target = looks_.texture(camera.target, true);
  pass.clearDepth = camera.target || !std::exchange(pictureClear_, false);
  if (camera.background ? camera.background->a > 0 : pass.clearDepth)
    pass.clearColor = camera.background.value_or(frame.background);
  return pass;
}

// All culling comes first, so that the camera and its shadows share one upload of matrices.
void Renderer::drawCamera(const StageCamera& camera, const View& view, const gpu::PassDesc& pass, bool isMain) {
  BatchSurvey* const survey = reporter_ ? reporter_->survey() : nullptr;
  instances_.beginCamera();
  poser_.beginCamera(view.phase);
  reporter_ ? reporter_->cull(camera.slot, view, isMain, list_) : culler_.cull(view, list_);
  stats_.visibleObjects += list_.size();
  culledObjects_ += list_.size();
  timer_.lap(TimedStage::Cull);

  const std::span<const ShadowView> shadows = lighting_.prepare(view, list_.lights, stats_);
  timer_.lap(TimedStage::Lights);
  if (shadowLists_.size() < shadows.size()) shadowLists_.resize(shadows.size());
  for (std::size_t i = 0; i < shadows.size(); ++i) {
    culler_.cull(shadows[i].casters, shadowLists_[i]);
    culledObjects_ += shadowLists_[i].size();
  }
  timer_.lap(TimedStage::Cull);

  const bool showsSky = !camera.background && !ScreenEffects::drawsBackdrop(camera);
  RenderGraph::Extras extras{showsSky ? atmosphere_.sky() : nullptr, lines_.part()};
  if (extras.backdrop || extras.overlay)
    *instances_.passing(extras.identity = instances_.addPassing(1)) = Affine::identity();
  poser_.finish(stats_);
  timer_.lap(TimedStage::Poses);
  stats_.bytesSent += instances_.upload();

  if (looks_.readSemantics()) semantics_.setLights(view, lighting_.sun(), lighting_.ambient(), lighting_.locals());
  atmosphere_.followSun(lighting_.sun().toSun);
  atmosphere_.bind(view, stats_);
  timer_.lap(TimedStage::Submit);
  for (std::size_t i = 0; i < shadows.size(); ++i) {
    graph_.buildShadows(shadowLists_[i]);
    timer_.lap(TimedStage::Batch);
    if (survey) survey->addShadows(camera.slot, graph_);
    bindFrameConstants(shadows[i].view);
    graph_.submit(shadows[i].pass, stats_);
    timer_.lap(TimedStage::Submit);
  }
  lighting_.bindShadows();
  graph_.build(list_, stage_.graphics.clusterOrder, extras);
  particles_.prepare(view, secondsAt(view.phase), stats_);
  timer_.lap(TimedStage::Batch);
  if (survey) {
    survey->addCamera(camera.slot, graph_, extras, instances_);
    timer_.lap(TimedStage::Debugger);
  }
  bindFrameConstants(view);
  graph_.submit(screen_.drawBefore(camera, pass, stats_), stats_, &particles_);
  screen_.drawAfter(camera, pass, stats_);
  timer_.lap(TimedStage::Submit);
}

void Renderer::drawOverCamera(const View& view, bool isMain, int pictureHeight) {
  if (reporter_ && isMain) {
    painter_.paint(reporter_->lines(view), view);
    timer_.lap(TimedStage::Debugger);
  }
  labels_.paint(view, pictureHeight, painter_);
  timer_.lap(TimedStage::Overlay);
}

MemoryReport Renderer::measureMemory() const {
  std::size_t lists = heldBy(list_);
  for (const DrawList& list : shadowLists_) lists += heldBy(list);
  MemoryReport report{{MemoryPart::Owner::Renderer, "Draw lists", lists + heldBy(instances_)},
                      {MemoryPart::Owner::Renderer, "Particles", heldBy(particles_)}};
  device_.measure(report);
  measureScene(scene_, report);
  return report;
}

void Renderer::bindFrameConstants(const View& view) {
  const FrameConstants constants{.viewProjection = view.viewProjection,
                                 .eye = view.lens.orthographic ? Vec4(-view.forward, 0) : Vec4(view.position, 1),
                                 .toSun = Vec4(lighting_.sun().toSun, 0),
                                 .sun = Vec4(lighting_.sun().color, 1),
                                 .ambient = Vec4(lighting_.ambient(), 1),
                                 .clock = Vec4(secondsAt(view.phase), 0, 0, 0)};
  stats_.bytesSent += frameConstants_.write(0, std::as_bytes(std::span(&constants, 1)));
  device_.bindConstants(kFrameConstantsSlot, frameConstants_.id());
  if (looks_.readSemantics()) stats_.bytesSent += semantics_.bind(view);
}

}  // namespace tercet::detail
