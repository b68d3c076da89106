#pragma once

#include <map>
#include <memory>

namespace tercet::detail {

// Leads from any version of an asset to its latest. It keeps the latest alive for as long as an older one lives, and
// no version in between.
template <class Asset>
class Versions {
 public:
  using Ptr = std::shared_ptr<const Asset>;

  // It lasts until the next publish() or forgetDead().
  const Ptr& latest(const Ptr& asset) const {
    const Ptr* found = &asset;
    // More than one step only where two assets have become one.
    for (const Entry* entry = find(*found); entry && entry->successor; entry = find(*found)) {
      found = entry->successor.get();
    }
    return *found;
  }

  // `old` is a latest version.
  void publish(const Ptr& old, const Ptr& fresh) {
    const Entry* known = find(old);
    std::shared_ptr<Ptr> line = known ? known->line.lock() : nullptr;
    if (!line) line = std::make_shared<Ptr>();
    entries_[old.get()] = {old, line, line};
    if (!find(fresh)) entries_[fresh.get()] = {fresh, nullptr, line};
    *line = fresh;
    forgetDead(4);
  }

  // Looks at so many entries, going on from where it last stopped.
  void forgetDead(std::size_t count) {
    auto next = entries_.upper_bound(cursor_);
    for (; count > 0 && !entries_.empty(); --count) {
      if (next == entries_.end()) next = entries_.begin();
      cursor_ = next->first;
      next = next->second.asset.expired() || next->second.line.expired() ? entries_.erase(next) : std::next(next);
    }
  }

  void forgetAllDead() {
    for (std::size_t before = 0; before != entries_.size();) forgetDead(before = entries_.size());
  }

  std::size_t size() const { return entries_.size(); }

 private:
  struct Entry {
    std::weak_ptr<const Asset> asset;
    std::shared_ptr<Ptr> successor;  // null for a latest version, which must not keep itself alive
    std::weak_ptr<Ptr> line;         // the pointer to the latest that all of one asset's versions share
  };

  // An expired entry is that of an earlier asset at the same address.
  const Entry* find(const Ptr& asset) const {
    const auto found = entries_.find(asset.get());
    return found == entries_.end() || found->second.asset.expired() ? nullptr : &found->second;
  }

  std::map<const Asset*, Entry> entries_;
  const Asset* cursor_ = nullptr;
};

}  // namespace tercet::detail
