#pragma once

#include <filesystem>

#include "debugger/graphs/timing_history.h"

namespace tercet::detail {

// The history in the Trace Event Format, which Perfetto and chrome://tracing open. `game` may hold any bytes.
std::string chromeTrace(const TimingHistory& history, const std::string& game);

// Writes it to the first of trace-1.json, trace-2.json and so on that `folder` lacks, and returns that file.
Result<std::filesystem::path> saveChromeTrace(const TimingHistory& history, const std::string& game,
                                              const std::filesystem::path& folder);

}  // namespace tercet::detail
