#include "render/particles/particle_pass.h"

#include <algorithm>
#include <tuple>

namespace tercet::detail {
namespace {

// As in particles.hlsl. An instance's number is its cloud's, above that of its group of particles in the cloud.
constexpr std::uint32_t kParticlesInGroup = 8, kParticleGroupBits = 15;
constexpr double kMostParticlesOfCloud = kParticlesInGroup << kParticleGroupBits;
constexpr std::uint32_t kMostParticleGroups = 1 << (32 - kParticleGroupBits);

// A float holds twice as many whole numbers.
constexpr std::uint32_t kParticleNumbers = 1 << 23;

std::uint32_t groupsOf(const Cloud::Living& living) {
  return (static_cast<std::uint32_t>(living.count) + kParticlesInGroup - 1) / kParticlesInGroup;
}

}  // namespace

ParticlePass::ParticlePass(gpu::Device& device, GpuLooks& looks, const RenderScene& scene, const Culler& culler)
    : device_(device),
      field_(looks, scene, culler),
      corners_(device, gpu::BufferUse::Vertices),
      indices_(device, gpu::BufferUse::Indices),
      rowBuffer_(device, gpu::BufferUse::Structured),
      numberBuffer_(device, gpu::BufferUse::Vertices) {}

void ParticlePass::apply(const Packet& packet) {
  if (!packet.particles.plainShader && !packet.particles.mappedShader) return;
  field_.apply(packet);
  if (corners_.id() != gpu::BufferId{}) return;
  std::vector<Vec3> corners;
  std::vector<std::uint32_t> indices;
  for (std::uint32_t i = 0; i < kParticlesInGroup; ++i) {
    for (const Vec2 corner : {Vec2(-1, -1), Vec2(1, -1), Vec2(1, 1), Vec2(-1, 1)}) corners.emplace_back(corner, i);
    for (const std::uint32_t index : {0u, 1u, 2u, 0u, 2u, 3u}) indices.push_back(4 * i + index);
  }
  corners_.write(0, std::as_bytes(std::span(corners)));
  indices_.write(0, std::as_bytes(std::span(indices)));
}

void ParticlePass::prepare(const View& view, double seconds, FrameStats& stats) {
  commands_.clear();
  if (field_.running().empty() && field_.ended().empty()) return;
  cull(view, seconds);
  keepWithinLimit();
  std::ranges::sort(seen_, [](const Seen& a, const Seen& b) {
    return std::tie(a.look, b.depth, a.cloud->spray.seed, a.living.born) <
           std::tie(b.look, a.depth, b.cloud->spray.seed, b.living.born);
  });

  rows_.clear();
  numbers_.clear();
  parts_.clear();
  for (const Seen& seen : seen_) {
    if (const GpuPart* part = &seen.cloud->look->part; parts_.empty() || parts_.back() != part) {
      parts_.push_back(part);
      commands_.push_back({6 * kParticlesInGroup, 0, 0, 0, static_cast<std::uint32_t>(numbers_.size())});
    }
    const std::uint32_t first = static_cast<std::uint32_t>(rows_.size()) << kParticleGroupBits;
    const std::uint32_t groups = groupsOf(seen.living);
    for (std::uint32_t group = 0; group < groups; ++group) numbers_.push_back(first | group);
    commands_.back().instanceCount += groups;
    rows_.push_back(rowsOf(seen, poseOf(*seen.cloud, view.phase), seconds));
    stats.particles += static_cast<std::size_t>(seen.living.count);
  }
  stats.triangles += numbers_.size() * 2 * kParticlesInGroup;
  stats.bytesSent += rowBuffer_.write(0, std::as_bytes(std::span(rows_)));
  stats.bytesSent += numberBuffer_.write(0, std::as_bytes(std::span(numbers_)));
}

void ParticlePass::cull(const View& view, double seconds) {
  seen_.clear();
  const FrustumFilter filter(Frustum::fromMatrix(view.viewProjection));
  for (const std::span<const Cloud> clouds : {field_.running(), field_.ended()}) {
    for (const Cloud& cloud : clouds) {
      Aabb bounds = cloud.bounds;
      if (cloud.spray.local) bounds = cloud.boundsFrom(poseOf(cloud, view.phase), seconds, seconds);
      if (filter.classify(bounds) == Side::Outside || (cloud.spray.layers & view.layers) == 0) continue;
      Cloud::Living living = cloud.livingAt(seconds);
      const double surplus = std::max(living.count - kMostParticlesOfCloud, 0.0);
      living = {living.first + surplus, living.count - surplus, living.born + surplus * living.spacing, living.spacing};

      // By where it was emitted, so that the styles of one effect keep the order of their emitters.
      const float depth = glm::dot(cloud.pose.origin() - view.position, view.forward);
      if (living.count > 0 && std::isfinite(depth) && cloud.look->part.pipeline.program != gpu::ProgramId{})
        seen_.push_back({cloud.look->number, depth, &cloud, living});
    }
  }
}

// The farthest go first.
void ParticlePass::keepWithinLimit() {
  std::size_t groups = 0;
  for (const Seen& seen : seen_) groups += groupsOf(seen.living);
  if (groups <= kMostParticleGroups) return;
  std::ranges::sort(seen_, {}, [](const Seen& seen) { return std::pair(seen.depth, seen.cloud->spray.serial); });
  for (; groups > kMostParticleGroups; seen_.pop_back()) groups -= groupsOf(seen_.back().living);
}

Affine ParticlePass::poseOf(const Cloud& cloud, float phase) const {
  return cloud.spray.local && cloud.spray.emitter != 0 ? field_.poseOf(cloud.spray.slot, phase) : cloud.pose;
}

ParticlePass::SprayRows ParticlePass::rowsOf(const Seen& seen, const Affine& pose, double seconds) {
  const Cloud& cloud = *seen.cloud;
  const Cloud::Living& living = seen.living;
  const ParticleStyle& style = cloud.spray.style;
  const float scale = pose.largestScale();
  const Vec3 drifted = cloud.driftedBy(living.born);
  SprayRows rows{.pose = pose,
                 .births = Vec4(seconds - living.born, living.spacing, living.count, scale),
                 .drift = Vec4(cloud.drift * static_cast<float>(living.spacing), cloud.spray.seed % kParticleNumbers),
                 .velocity = Vec4(cloud.spray.velocity, std::fmod(living.first, kParticleNumbers)),
                 .gravity = Vec4(style.gravity * scale, style.drag),
                 .direction = Vec4(style.direction, std::cos(style.spread)),
                 .volume = Vec4(style.volume / 2.0f, style.boxed ? 1 : 0),
                 .ranges = Vec4(style.lifetime, style.speed),
                 .sizes = Vec4(style.size, style.sizeVariation, style.stretch),
                 .fades = Vec4(style.fadeIn, style.fadeOut, style.spin, style.additive ? 0 : 1),
                 .color = style.color.rgba(),
                 .endColor = style.endColor.rgba()};
  for (int i = 0; i < 3; ++i) rows.pose.rows[i] = rows.pose.rows[i] + Float4(0, 0, 0, drifted[i]);
  return rows;
}

void ParticlePass::draw(std::uint32_t firstCommand, FrameStats& stats) const {
  if (commands_.empty()) return;
  device_.bindInstances(numberBuffer_.id());
  device_.bindBuffer(kInstanceBufferSlot, rowBuffer_.id());
  for (const GpuPart* part : parts_) {
    device_.bindPipeline(part->pipeline);
    device_.bindGeometry(corners_.id(), indices_.id());
    device_.bindConstants(kMaterialConstantsSlot, part->surface->constants.id());
    for (std::uint32_t slot = 0; slot < part->surface->textures.size(); ++slot)
      device_.bindTexture(slot, part->surface->textures[slot].id, part->surface->textures[slot].sampler);
    stats.stateChanges += 3 + part->surface->textures.size();
    device_.draw(firstCommand++, 1);
  }
}

}  // namespace tercet::detail
