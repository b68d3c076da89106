#pragma once

#include <filesystem>
#include <string_view>

namespace tercet::detail {

// Where this user keeps a game's saves and settings. It need not exist.
std::filesystem::path userFolderOf(std::string_view game);

}  // namespace tercet::detail
