#include "frame/particles/particle_changes.h"

#include <algorithm>
#include <utility>

namespace tercet::detail {

void ParticleChanges::clear() {
  emitters.clear();
  ended.clear();
  indexed_ = 0;
  addedSincePruning_ = 0;
}

void ParticleChanges::merge(const ParticleChanges& latest, double seconds) {
  plainShader = latest.plainShader;
  mappedShader = latest.mappedShader;
  if (std::exchange(clearings, latest.clearings) != latest.clearings) ended.clear();

  for (; indexed_ < emitters.size(); ++indexed_) index_.edit(emitters[indexed_].slot) = indexed_;
  for (const EmitterRecord& record : latest.emitters) {
    if (const std::uint32_t at = index_[record.slot]; at < emitters.size() && emitters[at].slot == record.slot) {
      emitters[at] = record;
    } else {
      emitters.push_back(record);
    }
  }

  // A rewind merges a whole game into one packet.
  addedSincePruning_ += latest.ended.size();
  if (4 * addedSincePruning_ > ended.size()) {
    std::erase_if(ended, [&](const Spray& spray) { return spray.death() < seconds; });
    addedSincePruning_ = 0;
  }
  const std::size_t taken = std::min(latest.ended.size(), kMostSprays - ended.size());
  ended.insert(ended.end(), latest.ended.begin(), latest.ended.begin() + static_cast<std::ptrdiff_t>(taken));
}

}  // namespace tercet::detail
