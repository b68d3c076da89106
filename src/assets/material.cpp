#include <tercet/assets/material.h>

namespace tercet {

Result<void> Material::set(std::string_view parameter, ParameterValue value) {
  if (effect) {
    if (Result<void> checked = effect->check(parameter, value); !checked) return checked;
    parameter = effect->parameter(parameter)->name;
  }
  parameters.insert_or_assign(std::string(parameter), std::move(value));
  return {};
}

}  // namespace tercet
