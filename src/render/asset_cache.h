#pragma once

#include <functional>
#include <map>
#include <memory>

namespace tercet::detail {

// What the device holds for each asset. It lasts until the asset has gone, and does not keep the asset alive.
template <class Asset, class Resource>
class AssetCache {
 public:
  explicit AssetCache(std::function<void(const Resource&)> release) : release_(std::move(release)) {}
  AssetCache(const AssetCache&) = delete;
  AssetCache& operator=(const AssetCache&) = delete;
  ~AssetCache() {
    for (const auto& [address, entry] : entries_) release_(entry.resource);
  }

  template <class Make>
  const Resource& get(const std::shared_ptr<const Asset>& asset, const Make& make) {
    if (const auto found = entries_.find(asset.get()); found != entries_.end()) {
      if (!found->second.asset.expired()) return found->second.resource;
      erase(found);  // an earlier asset had this address
    }
    collect();
    return entries_.emplace(asset.get(), Entry{asset, make()}).first->second.resource;
  }

  // Looks at a few entries, going on from where it last stopped, and releases those whose assets have gone.
  void collect() {
    auto next = entries_.upper_bound(cursor_);
    for (int i = 0; i < 4 && !entries_.empty(); ++i) {
      if (next == entries_.end()) next = entries_.begin();
      cursor_ = next->first;
      next = next->second.asset.expired() ? erase(next) : std::next(next);
    }
  }

 private:
  struct Entry {
    std::weak_ptr<const Asset> asset;
    Resource resource;
  };
  using Entries = std::map<const void*, Entry>;

  typename Entries::iterator erase(typename Entries::iterator entry) {
    release_(entry->second.resource);
    return entries_.erase(entry);
  }

  std::function<void(const Resource&)> release_;
  Entries entries_;
  const void* cursor_ = nullptr;
};

}  // namespace tercet::detail
