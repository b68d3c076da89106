#pragma once

#include <tercet/effects/parameter.h>

#include "core/column.h"

namespace tercet::detail {

// What a packet says about the values of effects' parameters.
class EffectChanges {
 public:
  // All of one object's own parameters, as effects/object_rows.h lays them out. With no rows, it has none.
  struct Object {
    std::uint32_t slot, firstRow, rowCount;
  };
  struct Semantic {
    std::uint32_t number;
    ParameterValue value;
  };

  std::vector<Object> objects;  // at most one for a slot
  std::vector<Vec4> rows;
  std::vector<Semantic> semantics;

  std::span<const Vec4> rowsOf(const Object& object) const {
    return std::span(rows).subspan(object.firstRow, object.rowCount);
  }

  std::size_t records() const { return objects.size(); }
  std::size_t bytes() const { return objects.size() * sizeof(Object) + rows.size() * sizeof(Vec4); }
  void clear();

  // Takes in the next tick's, when the renderer is behind.
  void merge(const EffectChanges& latest);

 private:
  struct Place {
    std::uint32_t index = 0;  // in `objects`; one left from another packet is told apart by what it points to
    std::uint32_t room = 0;   // rows
  };

  void put(std::uint32_t slot, std::span<const Vec4> fresh);

  SparseColumn<Place> places_;
  std::uint32_t placed_ = 0;  // objects
};

}  // namespace tercet::detail
