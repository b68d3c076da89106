#pragma once

#include <string>

namespace tercet::detail {

// Wine's Direct3D draws with OpenGL, and claims to be some well-known graphics card whatever the driver is. This is the
// driver's own name, such as "llvmpipe (LLVM 15.0.6, 256 bits) through Wine". On Windows it is empty.
std::string adapterBelowWine();

}  // namespace tercet::detail
