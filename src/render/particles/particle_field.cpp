#include "render/particles/particle_field.h"

#include <algorithm>

namespace tercet::detail {
namespace {

// Over a longer gap between packets, as after a rewind, a straight line says less than the present motion does.
constexpr double kLongestJoinedGap = 0.5;

bool samePose(const Affine& a, const Affine& b) {
  return (lanesDiffering(a.rows[0], b.rows[0]) | lanesDiffering(a.rows[1], b.rows[1]) |
          lanesDiffering(a.rows[2], b.rows[2])) == 0;
}

}  // namespace

void ParticleField::apply(const Packet& packet) {
  now_ = packet.seconds();
  tickSeconds_ = packet.tickSeconds;
  slack_ = kMaxPhase * packet.tickSeconds;
  looks_.apply(packet);

  if (std::exchange(clearings_, packet.particles.clearings) != packet.particles.clearings) ended_.clear();
  for (std::size_t i = ended_.size(); i-- > 0;) {
    if (ended_[i].death() >= now_ - slack_) continue;
    std::swap(ended_[i], ended_.back());
    ended_.pop_back();
  }
  for (const Spray& spray : packet.particles.ended) addEnded(spray);
  for (const EmitterRecord& record : packet.particles.emitters) setEmitter(record);

  for (Cloud& cloud : running_) {
    if (!cloud.spray.local) follow(cloud);
    refresh(cloud);
  }
  for (Cloud& cloud : ended_) {
    if (cloud.spray.emitter != 0) refresh(cloud);
  }
}

void ParticleField::addEnded(const Spray& spray) {
  const std::uint32_t at = spray.rate > 0 ? emitters_[spray.slot].running : kNone;
  if (at != kNone && running_[at].spray.serial == spray.serial) {
    keep(running_[at], running_[at].begin, spray.until);
  } else if (spray.death() >= now_ - slack_) {
    keep(Cloud(spray, looks_.of(spray.style.material)), spray.from, spray.until);
  }
}

// What was running has been among the ended sprays, unless all its particles are dead.
void ParticleField::setEmitter(const EmitterRecord& record) {
  if (const std::uint32_t at = emitters_[record.slot].running; at != kNone) {
    emitters_.edit(running_.back().spray.slot).running = at;
    std::swap(running_[at], running_.back());
    running_.pop_back();
  }
  emitters_.edit(record.slot) = {record.emitter};
  if (record.emitter == 0) return;
  std::shared_ptr<const ParticleLook> look = looks_.of(record.running.style.material);
  if (record.running.rate == 0) return;
  emitters_.edit(record.slot).running = static_cast<std::uint32_t>(running_.size());
  running_.emplace_back(record.running, std::move(look));
}

void ParticleField::keep(const Cloud& cloud, double begin, double end) {
  if (ended_.size() == kMostSprays) return;
  Cloud& kept = ended_.emplace_back(cloud);
  kept.begin = std::max(begin, now_ - slack_ - cloud.spray.style.lifetime.y);
  kept.end = end;
  if (kept.begin > end || kept.empty()) return ended_.pop_back();
  kept.bounds = kept.boundsFrom(kept.pose, kept.begin, end);
}

// Leaves behind what was born since the last packet, along the way that the emitter has gone.
void ParticleField::follow(Cloud& running) {
  const Affine pose = poseOf(running.spray.slot, 0);
  const Vec3 drift = (pose.origin() - poseOf(running.spray.slot, -1).origin()) / tickSeconds_;
  const double since = std::exchange(running.posedAt, now_);
  if (drift == Vec3(0) && running.drift == Vec3(0) && samePose(pose, running.pose)) return;
  if (since > running.begin) keep(running, running.begin, since);  // while it stood still

  const Vec3 way = pose.origin() - running.pose.origin();
  const float fastest = std::max(glm::length(drift), glm::length(running.drift));
  const auto gap = static_cast<float>(now_ - since);
  running.pose = pose;
  if (gap > 0) {
    const bool joined = gap <= kLongestJoinedGap && glm::length(way) <= 2 * fastest * gap;  // or it has jumped
    running.drift = joined ? way / gap : drift;
    keep(running, since, now_);
  }
  running.drift = drift;
  running.begin = now_;
}

// A cloud whose emitter has gone stays as it last was.
void ParticleField::refresh(Cloud& cloud) const {
  Spray& spray = cloud.spray;
  if (emitters_[spray.slot].serial != spray.emitter) {
    spray.emitter = 0;
    return;
  }
  spray.layers = scene_.shownLayers(spray.slot);
  if (spray.local) cloud.pose = poseOf(spray.slot, 0);
  if (spray.local || cloud.end > now_)
    cloud.bounds = cloud.boundsFrom(cloud.pose, cloud.begin, std::min(cloud.end, now_ + slack_));
}

Affine ParticleField::poseOf(std::uint32_t slot, float phase) const {
  Affine pose = culler_.worldPose(slot, phase);
  pose.scale(scene_.poses().scaleAt(slot, phase));
  return pose;
}

}  // namespace tercet::detail
