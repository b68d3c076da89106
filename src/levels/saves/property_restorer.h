#pragma once

#include "levels/saves/value_coder.h"
#include "levels/saves/world_saving.h"

namespace tercet::detail {

// Gives objects their saved values. Properties are matched by name, so a class may have gained, lost or reordered some.
class PropertyRestorer {
 public:
  PropertyRestorer(const LoadableWorld& loaded, const SceneGraph* graph)
      : loaded_(loaded), coder_(loaded.kept, graph) {}

  // Whether its values can be read.
  bool readable(const SavedObject& saved);

  // Sets those that differ, in the order of declaring.
  void set(const SavedObject& saved, Spatial& object);
  void giveMoreValues(const SavedObject& saved, Spatial& object) const;

  // Notes those that still differ.
  void compare(const SavedObject& saved, const Spatial& object, Losses& losses);

 private:
  struct Match {
    const PropertyView* property;
    std::size_t saved;  // its place in the saved class
  };

  bool readValues(const SavedObject& saved);
  const std::vector<Match>& matchesOf(const SavedObject& saved, const Spatial& object);
  const Value* valueFor(const SavedObject& saved, const Match& match);

  const LoadableWorld& loaded_;
  ValueCoder coder_;
  std::map<std::pair<std::uint32_t, const ClassView*>, std::vector<Match>> matches_;
  std::vector<Value> values_;  // of the object at hand
};

}  // namespace tercet::detail
