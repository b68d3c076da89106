// Defined twice: in win32/ for Windows and Wine, and in no_direct3d.cpp for every other build.
#pragma once

#include "platform/display.h"

namespace tercet::detail {

bool hasDirect3D();
Result<std::unique_ptr<Display>> openDirect3DDisplay(const DisplayDesc& desc);

}  // namespace tercet::detail
