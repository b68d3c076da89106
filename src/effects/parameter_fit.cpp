#include "effects/parameter_fit.h"

namespace tercet::detail {

bool fits(const ParameterValue& value, const ParameterType& type) {
  const ParameterType& given = value.type();
  if (given.kind != type.kind && !(given.kind == ParameterKind::Int && type.kind == ParameterKind::Float)) return false;
  if (given.elements > type.elements || (given.elements == 0) != (type.elements == 0)) return false;
  if (value.isColor()) return type.rows == 1 && type.columns >= 3;
  if (given.rows == 4 && given.columns == 4) return type.rows > 1;
  return given.rows == type.rows && given.columns == type.columns;
}

}  // namespace tercet::detail
