#include "render/atmosphere/atmosphere_pass.h"

#include <cmath>

#include "render/atmosphere/procedural_sky.h"

namespace tercet::detail {
namespace {

constexpr float kLargestHalfFloat = 65504;

// Parallel rays would all meet the sky at one point, so an orthographic camera sees it through this lens.
constexpr float kOrthographicSkyAngle = kPi / 3;

// Fog that does not thin with height would hide the whole sky. For the sky, it ends this far above the camera. Metres.
constexpr float kEvenFogCeiling = 10;

float opticalDepthAbove(const Fog& fog, float height) {
  if (fog.falloff == 0) return fog.density * kEvenFogCeiling;
  return fog.density * std::exp(std::min(fog.falloff * (fog.height - height), 20.0f)) / std::max(fog.falloff, 1e-9f);
}

}  // namespace

AtmospherePass::AtmospherePass(gpu::Device& device, GpuLooks& looks)
    : device_(device),
      looks_(looks),
      pictures_([&device](const Environment& environment) { device.destroy(environment.texture); }),
      constants_(device, gpu::BufferUse::Constants),
      triangle_(device) {}

AtmospherePass::~AtmospherePass() {
  if (procedural_.levels > 0) device_.destroy(procedural_.texture);
}

void AtmospherePass::apply(const Packet& packet) {
  const Stage& stage = packet.stage;
  settings_ = stage.atmosphere.settings;
  toSun_ = stage.toSun;
  environment_ = environmentOf(settings_.sky);
  pictures_.collect();
  setSkyShader(stage.atmosphere.skyShader);

  const Fog& fog = settings_.fog;
  ofWorld_ = {.cameraPlace = {0, 0, 0, settings_.exposure}};
  if (fog.density > 0) {
    ofWorld_.fogShape = {fog.density, fog.start, fog.height, fog.falloff};
    ofWorld_.fogColor = glm::clamp(fog.color ? fog.color->rgba() : stage.background.value, 0.0f, 1.0f);
  }
  if (settings_.sky.kind == SkyKind::None) return;
  ofWorld_.skyMap = {settings_.sky.intensity, glm::fract(settings_.sky.rotation / (2 * kPi)), environment_.levels - 1,
                     0};
  ofWorld_.matteSky = environment_.matteShares;
  if (packet.lights.settings.stageAmbient) ofWorld_.replacedAmbient = stage.ambient.rgba();
}

AtmospherePass::Environment AtmospherePass::environmentOf(const Sky& settings) {
  if (settings.kind == SkyKind::None) return {};
  if (settings.kind == SkyKind::Picture)
    return pictures_.get(settings.picture, [&] { return upload(Panorama::of(*settings.picture)); });
  if (procedural_.levels == 0) procedural_ = upload(proceduralSkyShares());
  return procedural_;
}

AtmospherePass::Environment AtmospherePass::upload(Panorama sharp) {
  std::vector<Panorama> levels = prefiltered(std::move(sharp));
  const int count = static_cast<int>(levels.size());
  const gpu::TextureId texture =
      device_.createTexture(gpu::TextureDesc{.width = levels[0].width, .height = levels[0].height(), .levels = count});
  for (int level = 0; level < count; ++level) {
    std::vector<Vec4>& texels = levels[static_cast<std::size_t>(level)].texels;
    for (float& light : std::span(&texels[0].x, 4 * texels.size())) light = std::min(light, kLargestHalfFloat);
    device_.write(texture, level, texels);
    bytesSent_ += texels.size() * sizeof(Vec4);
  }
  return {texture, count, quadraticThrough(levels.back())};
}

void AtmospherePass::setSkyShader(const std::shared_ptr<const Shader>& shader) {
  if (shader == skySource_.shader) return;
  skySource_ = {shader, std::make_shared<const Material>(), RenderState::DepthTest | RenderState::TwoSided};
  skyPart_ = shader ? looks_.makePart(skySource_, nullptr) : GpuPart();
  if (!shader) return;

  constexpr float kCorners[] = {-1, -1, 0, 3, -1, 0, -1, 3, 0};
  constexpr std::uint32_t kIndices[] = {0, 1, 2};
  bytesSent_ += triangle_.vertices.write(0, std::as_bytes(std::span(kCorners))) +
                triangle_.indices.write(0, std::as_bytes(std::span(kIndices)));
  skyPart_.pipeline.layout.add(VertexAttribute::Position);
  skyPart_.geometry.arena = &triangle_;
  skyPart_.geometry.indexCount = 3;
}

// Only what the shaders read, so that a camera's motion sends nothing in a world with no sky or fog.
void AtmospherePass::addView(const View& view, Constants& constants) const {
  if (settings_.fog.density > 0) {
    constants.cameraPlace = Vec4(view.position, settings_.exposure);
    constants.fogColor.w = opticalDepthAbove(settings_.fog, view.position.y);
  }
  if (settings_.sky.kind == SkyKind::Procedural) {
    const SkyColors colors = SkyColors::of(settings_.sky, toSun_.y);
    constants.zenith = colors.zenith;
    constants.horizon = colors.horizon;
    constants.ground = colors.ground;
    constants.sunGlow = colors.glow;
  }
  if (!sky()) return;
  const float top = std::tan((view.lens.orthographic ? kOrthographicSkyAngle : view.lens.zoom) / 2);
  constants.skyRight = Vec4(view.rotation * kRight * (top * view.aspect()), 0);
  constants.skyUp = Vec4(view.rotation * kUp * top, 0);
  constants.skyForward = Vec4(view.forward, 0);
}

void AtmospherePass::bind(const View& view, FrameStats& stats) {
  Constants constants = ofWorld_;
  addView(view, constants);
  if (sent_ != constants) bytesSent_ += constants_.write(0, std::as_bytes(std::span(&constants, 1)));
  sent_ = constants;
  device_.bindConstants(kAtmosphereConstantsSlot, constants_.id());
  if (environment_.levels > 0)
    device_.bindTexture(kEnvironmentSlot, environment_.texture, {.addressV = Address::Clamp});
  stats.bytesSent += std::exchange(bytesSent_, 0);
}

}  // namespace tercet::detail
