// For SavesValues, where a class has one list of fields for both ways.
#pragma once

#include <tercet/reflect/value.h>

#include <span>
#include <vector>

namespace tercet::detail {

struct FieldSaver {
  std::vector<Value> values;

  template <class... T>
  void operator()(const T&... fields) {
    (values.emplace_back(fields), ...);
  }
};

// A field for which there is no value of its kind is left as it is.
struct FieldLoader {
  std::span<const Value> values;

  template <class... T>
  void operator()(T&... fields) {
    (load(fields), ...);
  }

  template <class T>
  void load(T& field) {
    if (values.empty()) return;
    if (values[0].kind() == kindOf<T>()) field = values[0].as<T>();
    values = values.subspan(1);
  }
};

}  // namespace tercet::detail
