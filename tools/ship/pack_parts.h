// The steps of `tercet pack`. Each may also throw std::filesystem::filesystem_error.
#pragma once

#include <vector>

#include "ship/staged_folder.h"

namespace tercet::tool {

// Fills assets/. No folder that `source` reaches may hold the output.
Result<void> packAssets(const std::filesystem::path& source, const StagedFolder& staged);

// Fills lib/ with what the ELF `program` needs and a player's system may lack, and makes its staged `copy` look there.
// Returns the files that were copied.
Result<std::vector<std::filesystem::path>> packLibraries(const std::filesystem::path& program,
                                                         const std::filesystem::path& copy, const StagedFolder& staged);

// Fills licenses/, for the engine and these libraries. It warns of each notice that it cannot find.
void packNotices(const std::vector<std::filesystem::path>& libraries, const StagedFolder& staged);

}  // namespace tercet::tool
