// The intrinsic functions whose types follow from a rule.
#pragma once

#include <cstdint>
#include <string_view>

namespace tercet::detail::fx {

// To what the arguments are converted, all to one shape, and what comes back.
enum class Rule : std::uint8_t {
  Floats,    // component by component
  Same,      // likewise, but whole numbers stay so
  Whole,     // likewise, of whole numbers only
  ToInt,     // likewise, from floats
  ToBool,    // likewise
  FromBits,  // from uints to floats
  ToBits,    // from floats to uints
  Vectors,   // a vector from whole vectors
  ToScalar,  // a scalar from whole vectors
};

struct Intrinsic {
  std::string_view name;
  int arguments = 1;
  Rule rule = Rule::Floats;
  double (*fold)(const double*) = nullptr;  // of one component of each argument

  // HLSL in which $0 is the first argument, $T its type and $R the result's; a plain call if empty.
  std::string_view pattern{};
  std::string_view scalarPattern{};  // if scalars need another
};

const Intrinsic* findIntrinsic(std::string_view name);

}  // namespace tercet::detail::fx
