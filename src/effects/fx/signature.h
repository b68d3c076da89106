// An entry point's inputs and outputs, flattened to one scalar or vector for each semantic.
#pragma once

#include <string>
#include <vector>

#include "effects/fx/values.h"

namespace tercet::detail::fx {

struct Channel {
  std::string semantic{};  // in capitals and with its number
  Value value{};           // a part of one of the locals
  std::string interpolation{};
};
using Channels = std::vector<Channel>;

const Channel* findChannel(const Channels& channels, std::string_view semantic);
const Channel* findPosition(const Channels& channels);
const Channel* findColor(const Channels& channels, int target = 0);

// Whether a pixel shader gets it from the rasterizer, given what the stage before it writes.
bool isPixelSystemValue(const std::string& semantic, const Channels& written);

struct Signature {
  std::string locals{}, call{};  // statements, between which the inputs are set
  Channels inputs{}, outputs{};

  // Of a geometry shader. Its outputs are parts of a variable named "vertex", and its stream is named "stream".
  std::vector<Channels> corners{};
  Primitive primitive = Primitive::None;
  Type stream{};
};

Signature signatureOf(Program& program, const Entry& entry);

}  // namespace tercet::detail::fx
