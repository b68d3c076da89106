#pragma once

#include <map>
#include <memory>

namespace tercet::detail {

// The asset under `key` if anything still holds it, or else a new one from make().
template <class Key, class Asset, class Make>
std::shared_ptr<const Asset> findOrMake(std::map<Key, std::weak_ptr<const Asset>>& cache, const Key& key,
                                        const Make& make) {
  if (const auto found = cache.find(key); found != cache.end()) {
    if (auto asset = found->second.lock()) return asset;
  }
  // Looking at two entries for each one added keeps the dead ones from piling up.
  auto next = cache.upper_bound(key);
  for (int i = 0; i < 2 && !cache.empty(); ++i) {
    if (next == cache.end()) next = cache.begin();
    next = next->second.expired() ? cache.erase(next) : std::next(next);
  }
  std::shared_ptr<const Asset> asset = make();
  cache[key] = asset;
  return asset;
}

}  // namespace tercet::detail
