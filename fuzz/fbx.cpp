// Any bytes must be refused, or give a model that the engine can rely on.
#include "import/fbx/fbx.h"

#include <cstdint>

#include "assets/model_faults.h"
#include "import/import_limits.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chose the name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace tercet::detail;
  static_cast<void>(looksLikeFbx({reinterpret_cast<const char*>(data), size}));
  try {
    // With no file, textures that the bytes name are looked for nowhere.
    const std::string fault = faultIn(importFbx(std::as_bytes(std::span(data, size)), {}));
    if (!fault.empty()) tercet::fail(fault);
  } catch (const Refusal&) {
    return 0;
  }
  return 0;
}
