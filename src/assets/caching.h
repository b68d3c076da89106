// The two habits that every asset manager has.
#pragma once

#include <tercet/core/result.h>

#include <map>
#include <memory>
#include <set>
#include <string>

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

// The asset from tryLoad(), or null. A name that has failed warns once and is not tried again.
template <class TryLoad>
auto loadOrWarn(std::set<std::string, std::less<>>& failed, std::string_view name, const TryLoad& tryLoad) {
  decltype(tryLoad().value()) asset;
  if (failed.contains(name)) return asset;
  if (auto loaded = tryLoad()) {
    asset = std::move(loaded).value();
  } else {
    warn(loaded.error().message());
    failed.emplace(name);
  }
  return asset;
}

}  // namespace tercet::detail
