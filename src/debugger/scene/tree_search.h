#pragma once

#include <span>
#include <string>
#include <vector>

#include "scene/scene_graph.h"

namespace tercet::detail {

// Finds objects by name and class, a few thousand slots in each frame. It goes round and round, so the results keep
// up with the game.
class TreeSearch {
 public:
  static constexpr std::uint32_t kSlotsInAFrame = 8192;
  static constexpr std::size_t kMostResults = 10000;

  // Each word must be part of the name or of the class's. "name:" or "class:" before it says which; the latter also
  // looks at base classes.
  void setQuery(std::string_view query);
  bool active() const { return !words_.empty(); }

  void advance(const SceneGraph& graph);

  // Some may have been destroyed since.
  std::span<const Ref<Spatial>> results() const { return complete_ ? results_ : found_; }
  std::size_t matchCount() const { return complete_ ? matchCount_ : foundCount_; }

  // Whether it has been round once, and if not how far it is, from 0 to 1.
  bool complete() const { return complete_; }
  float progress() const { return progress_; }

 private:
  struct Word {
    std::string text{};
    bool inName = true, inClass = true;
    bool classHasIt = false;  // of the object looked at last
  };

  void lookAtClassOf(const Spatial& object);

  std::vector<Word> words_;
  std::vector<Ref<Spatial>> results_, found_;
  std::size_t matchCount_ = 0, foundCount_ = 0;
  std::uint32_t next_ = 1;
  bool complete_ = false;
  float progress_ = 0;
};

}  // namespace tercet::detail
