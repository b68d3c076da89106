#pragma once

#include <filesystem>

#include "commands.h"

namespace tercet::tool {

// To the format that `output` ends in. It prints the model's warnings, makes missing folders, and never writes over a
// file that it read. Those are listed in `read`, if it is given.
Result<void> convertFile(const std::filesystem::path& input, const std::filesystem::path& output,
                         const PoseOptions& pose, std::vector<std::filesystem::path>* read = nullptr);

}  // namespace tercet::tool
