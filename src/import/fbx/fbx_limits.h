// What an FBX file may ask for, besides the limits that all formats share. docs/fbx.md lists them.
#pragma once

#include <algorithm>

#include "import/import_limits.h"

namespace tercet::detail::fbx {

inline constexpr int kMaxRecordDepth = 32;
inline constexpr int kMaxNodeDepth = 1000;
inline constexpr std::uint64_t kMaxArrayLength = 150'000'000;
inline constexpr double kMaxSeconds = 172'800;  // either side of zero; ticks are exact in a double up to here

inline constexpr Limit kRecordLimit{10'000'000, "records"};
inline constexpr Limit kValueLimit{40'000'000, "values outside arrays"};
inline constexpr Limit kFbxObjectLimit{2'000'000, "FBX objects"};
inline constexpr Limit kTakeLimit{10'000, "takes"};
inline constexpr Limit kArrayNumberLimit{1'000'000'000, "numbers to read, counting an array once for each use"};
inline constexpr Limit kMorphLimit{500'000'000, "polygon corners times blend shapes"};
inline constexpr Limit kTrackNumberLimit{250'000'000, "numbers in baked tracks"};

// Two keys and a repeat can describe days of motion, so what baking may cost grows with the file.
inline Limit bakingLimit(std::uint64_t fileBytes) {
  return {std::min<std::uint64_t>(30'000'000 + 1000 * fileBytes, 4'000'000'000), "steps to bake its animation"};
}

}  // namespace tercet::detail::fbx
