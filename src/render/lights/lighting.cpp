#include "render/lights/lighting.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace tercet::detail {
namespace {

// TercetLighting in light_data.hlsli.
struct LightingConstants {
  LightGrid::Constants grid;
  ShadowAtlas::Constants shadows;
};

// A light takes 2, 5 or all of these in tercetLights; lighting.hlsli says what they hold.
constexpr std::size_t kLightRows = 7;

// With a hard edge, a cone still fades over this much of its cosine, or over all that it has.
constexpr float kLeastConeFade = 0.001f;

// The radius of the largest sphere in what the matrix makes of a cube that reaches 1 each way.
float innerScaleOf(const Affine& matrix) {
  const Mat3 axes = glm::transpose(Mat3(matrix.rows[0].vec3(), matrix.rows[1].vec3(), matrix.rows[2].vec3()));
  const Vec3 a = glm::cross(axes[1], axes[2]), b = glm::cross(axes[2], axes[0]), c = glm::cross(axes[0], axes[1]);
  return std::abs(glm::dot(axes[0], a)) / std::sqrt(std::max({glm::dot(a, a), glm::dot(b, b), glm::dot(c, c)}));
}

// False if it has no direction: it is scaled to nothing, or its pose is not a number.
bool orient(PlacedLight& light, const Affine& world) {
  const Vec3 forward = world.direction(kForward);
  if (!std::isnormal(glm::dot(forward, forward))) return false;
  const Quat rotation = lookRotation(forward, world.direction(kUp));
  light.forward = rotation * kForward;
  light.up = rotation * kUp;
  return true;
}

bool sphereTouches(const Frustum& frustum, const PlacedLight::Sphere& sphere) {
  return std::ranges::all_of(frustum.planes, [&](const Plane& plane) {
    return glm::dot(plane.normal, sphere.center) + plane.offset >= -sphere.radius;
  });
}

}  // namespace

Lighting::Lighting(gpu::Device& device, RenderScene& scene, const Culler& culler)
    : device_(device),
      culler_(culler),
      table_(scene),
      shadows_(device),
      constantBuffer_(device, gpu::BufferUse::Constants),
      rowBuffer_(device, gpu::BufferUse::Structured),
      gridBuffer_(device, gpu::BufferUse::Structured) {}

void Lighting::apply(const Packet& packet) {
  for (const LightRecord& record : packet.lights.changed) table_.apply(record);
  const Stage& stage = packet.stage;
  settings_ = packet.lights.settings;
  stageSun_ = {stage.toSun, settings_.stageSun ? Vec3(stage.sun.rgba()) : Vec3(0), settings_.sunShadowDistance};
  stageAmbient_ = settings_.stageAmbient ? Vec3(stage.ambient.rgba()) : Vec3(0);
  shadows_.fit(settings_.features, stage.graphics.shadowSize);
}

std::span<const ShadowView> Lighting::prepare(const View& view, std::span<const DrawList::Light> found,
                                              FrameStats& stats) {
  rows_.clear();
  stats.visibleLights += gatherGlobals(view);
  if (settings_.features == 0) return {};
  const std::size_t globalCount = rows_.size() / kLightRows;

  gatherLocals(view, found);
  shadows_.plan(view, sun_, locals_);
  for (PlacedLight& light : locals_) addRows(light, light.record->function != 0);
  grid_.build(view, locals_);

  stats.visibleLights += locals_.size();
  stats.shadowViews += shadows_.views().size();
  stats.bytesSent += send(globalCount);
  return shadows_.views();
}

void Lighting::bindShadows() {
  constexpr SamplerState kAtLeastAsNear{
      .mip = MipFilter::None, .addressU = Address::Clamp, .addressV = Address::Clamp, .compares = true};
  if (shadows_.texture() != gpu::TextureId{}) device_.bindTexture(kShadowMapSlot, shadows_.texture(), kAtLeastAsNear);
}

// Returns how many nodes the view has.
std::size_t Lighting::gatherGlobals(const View& view) {
  sun_ = {.toSun = stageSun_.toSun};
  ambient_ = stageAmbient_;
  if (stageSun_.color != Vec3(0)) addSun(stageSun_);
  std::size_t count = 0;
  for (const std::uint32_t slot : table_.globals()) {
    if (!table_.shows(slot, view.layers)) continue;
    const LightRecord& record = table_[slot];
    const Affine world = culler_.worldPose(slot, view.phase);
    PlacedLight light{.record = &record, .position = world.origin()};
    if (record.kind != LightKind::Ambient && !orient(light, world)) continue;
    ++count;
    if (record.kind == LightKind::Ambient) ambient_ += record.color;
    if (record.kind == LightKind::Custom) addRows(light, true);
    if (record.kind == LightKind::Directional)
      addSun({-light.forward, record.color, record.shadows ? record.shadowDistance : 0});
  }
  return count;
}

// The sun is the brightest that casts shadows, or else the brightest. The others go in the list.
void Lighting::addSun(Sun sun) {
  const auto rank = [](const Sun& one) { return std::pair(one.shadowDistance > 0, brightnessOf(one.color)); };
  if (sun_.color == Vec3(0) || rank(sun) > rank(sun_)) std::swap(sun, sun_);
  if (sun.color == Vec3(0)) return;
  const LightRecord record{.kind = LightKind::Directional, .color = sun.color};
  PlacedLight light{.record = &record, .forward = -sun.toSun};
  addRows(light, true);
}

// In the order of their slots, and tested exactly, so that nothing depends on the partition.
void Lighting::gatherLocals(const View& view, std::span<const DrawList::Light> found) {
  order_.resize(found.size());
  for (std::size_t i = 0; i < found.size(); ++i) order_[i] = std::uint64_t{found[i].slot} << 32 | i;
  std::ranges::sort(order_);

  const Frustum frustum = Frustum::fromMatrix(view.viewProjection);
  locals_.clear();
  for (const std::uint64_t key : order_) {
    const DrawList::Light& each = found[static_cast<std::uint32_t>(key)];
    PlacedLight light{.record = &table_[each.slot], .position = each.world.origin(), .scale = innerScaleOf(each.world)};
    light.range = light.record->range * light.scale;
    if (!std::isnormal(light.range * light.range) || !sphereTouches(frustum, {light.position, light.range})) continue;
    if ((light.spot() || light.record->function != 0) && !orient(light, each.world)) continue;
    if (!light.spot() || sphereTouches(frustum, light.bounds())) locals_.push_back(light);
  }
}

void Lighting::addRows(PlacedLight& light, bool all) {
  const LightRecord& record = *light.record;
  const std::uint32_t shape = light.spot() ? 1 : record.local() ? 0 : 2;
  light.address = static_cast<std::uint32_t>(rows_.size());
  rows_.emplace_back(light.position, record.local() ? 1 / (light.range * light.range) : 0);
  rows_.emplace_back(record.color, shape + 4 * record.function);
  if (!all && !light.spot()) return;
  const float fade =
      std::max(record.innerCosine - record.outerCosine, std::min(kLeastConeFade, 1 - record.outerCosine));
  rows_.emplace_back(light.forward, record.outerCosine);
  rows_.emplace_back(1 / fade, light.shadow, light.range, light.scale);
  rows_.emplace_back(light.up, 0);
  if (all) rows_.insert(rows_.end(), record.values.begin(), record.values.end());
}

std::size_t Lighting::send(std::size_t globalCount) {
  LightingConstants constants{grid_.constants(), shadows_.constants()};
  constants.grid.size.w = static_cast<float>(globalCount);
  std::size_t bytes = constantBuffer_.write(0, std::as_bytes(std::span(&constants, 1)));
  device_.bindConstants(kLightingConstantsSlot, constantBuffer_.id());
  if (!(settings_.features & kLightList)) return bytes;

  rowBuffer_.reserve(kLightRows * sizeof(Vec4));
  bytes += rowBuffer_.write(0, std::as_bytes(std::span(rows_))) + gridBuffer_.write(0, std::as_bytes(grid_.words()));
  device_.bindBuffer(kLightBufferSlot, rowBuffer_.id());
  device_.bindBuffer(kLightGridBufferSlot, gridBuffer_.id());
  return bytes;
}

}  // namespace tercet::detail
