#pragma once

#include <tercet/assets/asset_root.h>

#include <set>
#include <string>

#include "core/function_ref.h"

namespace tercet::detail {

// With "/" between folders, on every system.
std::string nameUnder(const AssetRoot& root, const std::filesystem::path& file);

// The names of the wanted files among the root's first 20,000 entries, since it may be a home folder. Hidden files and
// folders are left out, and so are names that are not UTF-8, which no edit could hold.
std::set<std::string> filesUnder(const AssetRoot& root, FunctionRef<bool(const std::filesystem::path&)> wanted);

}  // namespace tercet::detail
