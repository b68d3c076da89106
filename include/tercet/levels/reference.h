// Documents about all the classes in this program, made from what they declare. The world is left as it is.
#pragma once

#include <string>

namespace tercet {

class World;

// A JSON Schema (draft 7) for level files, with which an editor completes and checks them.
std::string levelSchema(World& world);

// Each class's properties, inputs and outputs, as Markdown.
std::string classReference(World& world);

}  // namespace tercet
