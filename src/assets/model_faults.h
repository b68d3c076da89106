// The rules that the rest of the engine relies on, checked once as data comes in.
#pragma once

#include "assets/model_data.h"

namespace tercet::detail {

// Whether a part's vertex, morph and index arrays are already known to be finite and in range. A reader that sees to
// that while each piece is in the cache saves a pass over memory.
enum class LongArrays : std::uint8_t { Unchecked, Checked };

// What is wrong with `part`, such as "has the index 9 but only 3 vertices", or nothing.
std::string faultIn(const MeshData& part, LongArrays arrays = LongArrays::Unchecked);

// The same for a whole model, as a sentence.
std::string faultIn(const ModelData& model, LongArrays arrays = LongArrays::Unchecked);

}  // namespace tercet::detail
