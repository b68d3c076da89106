#include "platform/direct3d_display.h"

namespace tercet::detail {

bool hasDirect3D() { return false; }

Result<std::unique_ptr<Display>> openDirect3DDisplay(const DisplayDesc&) {
  return Error{.cause =
                   "this program was built without Direct3D 11, which needs Windows or Wine. Pass --backend gl, or "
                   "run it under Wine with ./dev d3d11."};
}

}  // namespace tercet::detail
