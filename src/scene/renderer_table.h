#pragma once

#include <tercet/scene/geometry.h>

#include <array>
#include <optional>
#include <set>
#include <span>
#include <unordered_map>
#include <vector>

#include "core/slab.h"

namespace tercet::detail {

struct AssetVersions;

// Numbers each distinct MeshRenderer, so that an object holds four bytes for its own and no counted pointer.
class RendererTable {
 public:
  // kNone stands for the empty MeshRenderer.
  const MeshRenderer& operator[](std::uint32_t id) const { return id == kNone ? empty_ : entries_[id].renderer; }

  std::uint32_t size() const { return entries_.size(); }  // every number is below it

  // Each acquire() is matched by a release().
  std::uint32_t acquire(const MeshPtr& mesh, const EffectPtr& effect, const MaterialPtr& material);
  void release(std::uint32_t id);

  // True the first time for each number given out: the renderer has yet to hear of it.
  bool announce(std::uint32_t id) { return !std::exchange(entries_[id].announced, true); }

  template <class Visit>
  void forEachAnnounced(const Visit& visit) const {
    for (std::uint32_t id = 0; id < entries_.size(); ++id) {
      if (entries_[id].announced) visit(id);
    }
  }

  // Before the first effectOf().
  void setBuiltInEffects(EffectPtr lit, EffectPtr unlit) {
    lit_ = std::move(lit);
    unlit_ = std::move(unlit);
  }

  // What draws a part whose own material is `partMaterial`, which may be null.
  const Effect& effectOf(const MeshRenderer& renderer, const Material* partMaterial) const;

  // One for each part of the mesh, or the one that a mesh would get.
  template <class Visit>
  void forEachEffect(const MeshRenderer& renderer, const Visit& visit) const {
    if (!renderer.mesh || renderer.mesh->parts().empty() || renderer.effect || renderer.material)
      return visit(effectOf(renderer, nullptr));
    for (const MeshData& part : renderer.mesh->parts()) visit(effectOf(renderer, part.material.get()));
  }

  // From now on, a mesh given to acquire() stands for its latest version.
  void follow(const AssetVersions* versions) { versions_ = versions; }
  const ImagePtr& latest(const ImagePtr& image) const;

  // When `fresh` has been published. These return the announced numbers that are affected, and visit no others.
  std::vector<std::uint32_t> replace(const BaseMesh& old, const MeshPtr& fresh);
  std::vector<std::uint32_t> replace(const Image& old, const ImagePtr& fresh);

  // Once a tick. Frees the numbers that have been unused for a while, and returns those that had been announced.
  std::span<const std::uint32_t> retireUnused();

  std::size_t heldBytes() const { return heldBy(entries_, ids_, watched_, retired_); }

 private:
  using Key = std::array<const void*, 3>;
  struct KeyHash {
    std::size_t operator()(const Key& key) const;
  };
  struct Entry {
    MeshRenderer renderer;
    std::uint32_t users = 0;
    std::uint32_t lastUsed = 0;
    bool announced = false, watched = false;
  };

  using Use = std::pair<const void*, std::uint32_t>;  // the latest version of a mesh or an image, and an entry

  Key keyOf(std::uint32_t id) const;
  void link(std::uint32_t id);
  void unlink(std::uint32_t id);
  template <class Visit>
  void forEachUse(std::uint32_t id, const Visit& visit) const;
  std::vector<std::uint32_t> usersOf(const void* asset);
  std::vector<std::uint32_t> announcedAmong(std::vector<std::uint32_t> ids) const;

  const AssetVersions* versions_ = nullptr;
  std::optional<std::set<Use>> uses_;  // made by the first replace(), so that a game with none pays nothing
  Slab<Entry> entries_;
  std::unordered_map<Key, std::uint32_t, KeyHash> ids_;
  std::vector<std::uint32_t> watched_, retired_;
  std::uint32_t tick_ = 0;
  MeshRenderer empty_;
  EffectPtr lit_, unlit_;
};

}  // namespace tercet::detail
