#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "scene/scene_graph.h"

namespace tercet::detail {

// The rows of the scene tree that are on the screen. No list of all rows exists: the top one is an object, and the
// rest are found by walking on from it. Only the scroll bar needs row numbers, and it gets them from a census that goes
// a little further in each frame, so in a large tree they are a few seconds old.
class TreeRows {
 public:
  static constexpr std::size_t kCensusRowsInAFrame = 8192;

  struct Row {
    Ref<Spatial> object{};
    int depth = 0;
    bool hasChildren = false, unfolded = false;
  };

  // What is unfolded is kept for the next world, which after a rewind has the same objects in the same slots.
  void enter(const SceneGraph& graph) { graph_ = &graph; }
  void leave();

  // Once in each frame, after any of the calls below. It gives up to `room` rows, and one more that may be cut off.
  std::span<const Row> layOut(std::size_t room);

  bool laidOut() const { return room_ > 0; }

  bool isUnfolded(std::uint32_t slot) const;
  void setUnfolded(const Spatial& object, bool unfolded);
  void scrollBy(int rows);
  void scrollTo(std::size_t row);

  // Unfolds what lies above it, and scrolls if it is not on the screen.
  void reveal(const Spatial& object);

  // The row before or after, or empty.
  Ref<Spatial> neighbour(const Spatial& object, bool after) const;

  std::size_t topRow() const { return topRow_; }
  std::size_t rowCount() const { return rowCount_; }

 private:
  static constexpr std::size_t kRowsBetweenPosts = 128;

  std::uint32_t rowOf(std::uint32_t slot) const;
  std::uint32_t rowAfter(std::uint32_t slot) const;
  std::uint32_t rowBefore(std::uint32_t slot) const;
  std::uint32_t findTop() const;
  Ref<Spatial> refTo(std::uint32_t slot) const { return slot == kNone ? nullptr : graph_->object(slot); }
  void countMore();

  const SceneGraph* graph_ = nullptr;
  std::unordered_map<std::uint32_t, std::uint32_t> unfolded_;  // generations, by slot
  Ref<Spatial> top_;                                           // empty for the very first row
  std::size_t topRow_ = 0, rowCount_ = 0, room_ = 0;
  std::vector<Row> rows_;

  // Every kRowsBetweenPosts-th row. The census overwrites them as it goes.
  std::vector<Ref<Spatial>> posts_;
  std::size_t postsCounted_ = 0;
};

}  // namespace tercet::detail
