#include "scene/renderer_table.h"

#include <algorithm>

#include "assets/loading/asset_host.h"
#include "assets/material_maps.h"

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
  const MeshPtr& latestMesh = versions_ ? versions_->meshes.latest(mesh) : mesh;
  const auto found = ids_.find({latestMesh.get(), effect.get(), material.get()});
  const bool known = found != ids_.end();
  const std::uint32_t id = known ? found->second : entries_.add({{latestMesh, effect, material}});
  if (!known) link(id);
  ++entries_[id].users;
  return id;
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
    unlink(id);
    entries_.remove(id);
    return true;
  });
  return retired_;
}

const Effect& RendererTable::effectOf(const MeshRenderer& renderer, const Material* partMaterial) const {
  const Material* material = renderer.material ? renderer.material.get() : partMaterial;
  if (renderer.effect) return *renderer.effect;
  if (material && material->effect) return *material->effect;
  return material && material->unlit ? *unlit_ : *lit_;
}

const ImagePtr& RendererTable::latest(const ImagePtr& image) const {
  return versions_ ? versions_->images.latest(image) : image;
}

template <class Visit>
void RendererTable::forEachUse(std::uint32_t id, const Visit& visit) const {
  const MeshRenderer& renderer = entries_[id].renderer;
  if (!renderer.mesh) return;
  visit(Use(renderer.mesh.get(), id));
  for (const MeshData& part : renderer.mesh->parts()) {
    const Material* material = renderer.material ? renderer.material.get() : part.material.get();
    if (material) forEachImage(*material, [&](const ImagePtr& image) { visit(Use(latest(image).get(), id)); });
  }
}

std::vector<std::uint32_t> RendererTable::replace(const BaseMesh& old, const MeshPtr& fresh) {
  std::vector<std::uint32_t> users = usersOf(&old);
  for (const std::uint32_t id : users) {
    unlink(id);
    entries_[id].renderer.mesh = fresh;
    link(id);
  }
  return announcedAmong(std::move(users));
}

std::vector<std::uint32_t> RendererTable::replace(const Image& old, const ImagePtr& fresh) {
  for (const std::uint32_t id : usersOf(&old)) {
    uses_->erase({&old, id});
    uses_->emplace(fresh.get(), id);
  }
  return announcedAmong(usersOf(fresh.get()));
}

RendererTable::Key RendererTable::keyOf(std::uint32_t id) const {
  const MeshRenderer& renderer = entries_[id].renderer;
  return {renderer.mesh.get(), renderer.effect.get(), renderer.material.get()};
}

// When a reload makes one mesh of two, two entries have one key. The second is then not found, but still serves.
void RendererTable::link(std::uint32_t id) {
  ids_.try_emplace(keyOf(id), id);
  if (uses_) forEachUse(id, [this](const Use& use) { uses_->insert(use); });
}

void RendererTable::unlink(std::uint32_t id) {
  if (const auto found = ids_.find(keyOf(id)); found != ids_.end() && found->second == id) ids_.erase(found);
  if (uses_) forEachUse(id, [this](const Use& use) { uses_->erase(use); });
}

std::vector<std::uint32_t> RendererTable::usersOf(const void* asset) {
  if (!uses_) {
    uses_.emplace();
    for (std::uint32_t id = 0; id < entries_.size(); ++id)
      forEachUse(id, [this](const Use& use) { uses_->insert(use); });
  }
  std::vector<std::uint32_t> users;
  for (auto use = uses_->lower_bound({asset, 0}); use != uses_->end() && use->first == asset; ++use) {
    users.push_back(use->second);
  }
  return users;
}

std::vector<std::uint32_t> RendererTable::announcedAmong(std::vector<std::uint32_t> ids) const {
  std::erase_if(ids, [this](std::uint32_t id) { return !entries_[id].announced; });
  return ids;
}

}  // namespace tercet::detail
