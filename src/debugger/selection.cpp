#include "debugger/selection.h"

#include <tercet/scene/node.h>

#include <algorithm>

namespace tercet::detail {

bool Selection::contains(Ref<Spatial> object) const {
  return std::find(objects_.begin(), objects_.end(), object) != objects_.end();
}

std::vector<Ref<Spatial>> Selection::tops() const {
  std::vector<Ref<Spatial>> tops;
  for (const Ref<Spatial>& object : objects_) {
    if (!object || !object->parent()) continue;
    Ref<Node> above = object->parent();
    while (above->parent() && !contains(above)) above = above->parent();
    if (!above->parent()) tops.push_back(object);
  }
  return tops;
}

void Selection::select(Ref<Spatial> object) {
  objects_.clear();
  toggle(object);
}

void Selection::toggle(Ref<Spatial> object) {
  if (std::erase(objects_, object) == 0 && object) objects_.push_back(object);
  ++version_;
}

void Selection::dropDestroyed() {
  if (std::erase_if(objects_, [](const Ref<Spatial>& object) { return !object; }) > 0) ++version_;
}

}  // namespace tercet::detail
