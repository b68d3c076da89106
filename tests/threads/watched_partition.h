#pragma once

#include <tercet/spatial/partition.h>

#include <map>

namespace tercet::test {

// Tests every box, and first tells `onCull` what it holds: a way into the render thread, once in each frame.
class WatchedPartition final : public Partition {
 public:
  using Boxes = std::map<std::uint32_t, Aabb>;
  using Watcher = std::function<void(const Boxes&)>;

  explicit WatchedPartition(Watcher onCull) : onCull_(std::move(onCull)) {}

  static PartitionFactory factory(const Watcher& onCull) {
    return [onCull] { return std::make_unique<WatchedPartition>(onCull); };
  }

  void place(std::span<const PartitionItem> items) override {
    for (const PartitionItem& item : items) boxes_[item.id] = item.bounds;
  }
  void remove(std::uint32_t id) override { boxes_.erase(id); }

  void cull(const Frustum& frustum, std::vector<std::uint32_t>& ids) const override {
    onCull_(boxes_);
    for (const auto& [id, box] : boxes_) {
      if (frustum.touches(box)) ids.push_back(id);
    }
  }
  void overlap(const Aabb& region, std::vector<std::uint32_t>& ids) const override {
    for (const auto& [id, box] : boxes_) {
      if (region.overlaps(box)) ids.push_back(id);
    }
  }

 private:
  Watcher onCull_;
  Boxes boxes_;
};

}  // namespace tercet::test
