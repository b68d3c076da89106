#pragma once

namespace tercet::detail {

// The setter of a property that gives a sleeping object work to do.
template <class Owner, class Field>
auto setAndWake(Field Owner::*field) {
  return [field](Owner& object, Field value) {
    object.*field = value;
    object.setAwake(true);
  };
}

}  // namespace tercet::detail
