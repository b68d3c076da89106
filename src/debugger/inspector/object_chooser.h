#pragma once

#include <tercet/reflect/value_type.h>

#include "debugger/context.h"

namespace tercet::detail {

// A field that names an object: chosen from a list with a search, or dropped from the scene tree.
class ObjectChooser {
 public:
  // Gives the new choice, which may be an empty Ref.
  std::optional<Ref<Spatial>> draw(DebugContext& context, const ValueType& type, const Ref<Spatial>& current);

 private:
  void search(World& world, const ValueType& type);

  std::string filter_;
  std::vector<Ref<Spatial>> found_;
};

}  // namespace tercet::detail
