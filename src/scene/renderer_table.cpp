#include "scene/renderer_table.h"

namespace tercet::detail {
namespace {

// Long enough that shells and sparks, which come and go, find their entry still there.
constexpr std::uint32_t kTicksKeptUnused = 60;

}  // namespace

std::size_t RendererTable::KeyHash::operator()(const Key& key) const {
  const std::hash<const void*> hash;
  return hash(key[0]) * 1000003 + hash(key[1]) * 8191 + hash(key[2]);
}

std::uint32_t RendererTable::acquire(const MeshPtr& mesh, const EffectPtr& effect, const MaterialPtr& material) {
  if (!mesh && !effect && !material) return kNone;
  const auto [found, added] = ids_.try_emplace({mesh.get(), effect.get(), material.get()});
  if (added) found->second = entries_.add({{mesh, effect, material}});
  ++entries_[found->second].users;
  return found->second;
}

void RendererTable::release(std::uint32_t id) {
  if (id == kNone || --entries_[id].users > 0) return;
  entries_[id].lastUsed = tick_;
  if (!std::exchange(entries_[id].watched, true)) watched_.push_back(id);
}

std::span<const std::uint32_t> RendererTable::retireUnused() {
  ++tick_;
  retired_.clear();
  std::erase_if(watched_, [this](std::uint32_t id) {
    Entry& entry = entries_[id];
    if (entry.users == 0 && tick_ - entry.lastUsed <= kTicksKeptUnused) return false;
    entry.watched = false;
    if (entry.users > 0) return true;
    if (entry.announced) retired_.push_back(id);
    ids_.erase({entry.renderer.mesh.get(), entry.renderer.effect.get(), entry.renderer.material.get()});
    entries_.remove(id);
    return true;
  });
  return retired_;
}

}  // namespace tercet::detail
